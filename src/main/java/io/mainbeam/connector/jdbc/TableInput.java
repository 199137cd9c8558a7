package io.mainbeam.connector.jdbc;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.primitives.Ints;
import io.mainbeam.connector.file.FileField;
import io.mainbeam.expr.Expression;
import io.mainbeam.hop.Variables;
import io.mainbeam.hop.WholeNumbers;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;
import java.util.Optional;

/** Hop's "Table input": the rows of a query, perhaps with values from another transform. */
@Summary(
    name = "Table input",
    note = "One task reads it, unless the SQL holds the comment `-- mainbeam: split by COLUMN`.")
record TableInput(
    String connection,
    String sql,
    @JsonProperty("sql_from_file") String sqlFile,
    String limit,
    @JsonProperty("lookup") String valuesFrom,
    @JsonProperty("execute_each_row") boolean runsForEachRow,
    @JsonProperty("variables_active") boolean replacesVariables,
    @JsonProperty("specify_fields") boolean specifiesFields,
    @JsonProperty("validate_specified_fields") boolean validatesTypes,
    @JsonProperty("schema_definition") String schema,
    @JsonProperty("fields/field") List<FileField> specifiedFields)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    Database database = ConnectionEntry.find(context, connection);
    Variables variables = context.variables();
    String text =
        SqlText.read(
            sqlFile.isBlank()
                ? sql
                : SqlFile.read(context.files(), variables.resolveFully(sqlFile)),
            replacesVariables,
            variables);
    int most =
        limit.isBlank()
            ? 0
            : Ints.saturatedCast(Math.max(0, WholeNumbers.read("the limit", limit, variables)));
    int markers = SqlText.countMarkers(text, database.dialect());
    Optional<String> split = SplitKey.request(text, database.dialect());
    if (!valuesFrom.isBlank()) {
      if (split.isPresent()) {
        throw SplitKey.refusal("it takes values from another transform");
      }
      return CommitSink.attachIfWriting(
          context,
          database,
          text,
          selectFields(context, withValues(context, database, text, most, markers)));
    }
    if (markers > 0 || runsForEachRow) {
      throw SqlText.mismatch(markers, 0).withFix("choose the transform to insert data from");
    }
    if (!context.inputNames().isEmpty()) {
      context.run(Sequencing.await(context, context.input()));
    }
    boolean followsWrite =
        !context.inputNames().isEmpty() && Sequencing.followsWrite(context.input(), database);
    Rows rows =
        Connections.ask(
            database,
            "prepare the query",
            link -> {
              Query query = Query.describe(link, text, List.of(), most);
              return QuerySource.bind(
                  context,
                  database,
                  query,
                  query.estimateRows(link),
                  split.isEmpty() ? null : SplitKey.of(split.get(), query, link),
                  followsWrite);
            });
    return CommitSink.attachIfWriting(context, database, text, selectFields(context, rows));
  }

  private Rows selectFields(BindContext context, Rows queried) {
    return specifiesFields
        ? SpecifiedFields.selectFields(
            context,
            queried,
            FileField.chosen(context, specifiedFields, !schema.isEmpty(), schema),
            validatesTypes)
        : queried;
  }

  private Rows withValues(
      BindContext context, Database database, String text, int most, int markers) {
    Rows given = Sequencing.await(context, context.input(valuesFrom));
    int fields = given.fields().size();
    int rows = runsForEachRow || fields == 0 ? 1 : Math.max(1, markers / fields);
    if (markers != rows * fields) {
      throw SqlText.mismatch(markers, fields);
    }
    Rows calls = runsForEachRow ? given : SideBySide.of(context, given, rows);
    List<Expression> values =
        calls.fields().stream().map(field -> database.argument(field.operand())).toList();
    Query query =
        Connections.ask(
            database,
            "prepare the query",
            link ->
                Query.describe(link, text, values.stream().map(Expression::type).toList(), most));
    RowQuery.Matches matches =
        new RowQuery.Request(database, query, RowQuery.Matching.EACH, 0, false)
            .bind(context, calls, values, errorCode());
    Projection row = new Projection(context, matches.rows());
    row.removeAll();
    matches.addTo(row);
    return row.toRows();
  }
}
