package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.UNREACHABLE;
import static io.mainbeam.value.ValueType.INTEGER;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Streams;
import com.google.common.primitives.Longs;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Operand;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ValueType;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hop's "Execute SQL script": runs once before all other changes, or for each row in their order.
 */
@Summary(
    name = "Execute SQL script",
    note = "Fields are always bound as values, so they cannot stand for names.")
record ExecSql(
    String connection,
    String sql,
    @JsonProperty("execute_each_row") boolean runsForEachRow,
    @JsonProperty("single_statement") boolean isOneStatement,
    @JsonProperty("replace_variables") boolean replacesVariables,
    @JsonProperty("set_params") boolean binds,
    @JsonProperty("arguments/argument") List<DatabaseJoin.Argument> arguments,
    @JsonProperty("update_field") String updatedField,
    @JsonProperty("insert_field") String insertedField,
    @JsonProperty("delete_field") String deletedField,
    @JsonProperty("read_field") String readField)
    implements Transform {
  private record ForEachRow(Script script, TableName table) implements Change {
    @Override
    public Kind kind() {
      return Kind.TRANSACTIONAL;
    }

    @Override
    public List<ValueType> outputs() {
      return Collections.nCopies(Script.COUNTS.size(), INTEGER);
    }

    // Only running a script shows whether it works.
    @Override
    public void verify(Link link) {}

    @Override
    public @Nullable Object[] apply(Link link, List<Parameter> row) throws SQLException {
      return Longs.asList(script.run(link, row)).toArray();
    }
  }

  @Override
  public Outputs bind(BindContext context) {
    Database database = ConnectionEntry.find(context, connection);
    String text = SqlText.read(sql, replacesVariables, context.variables());
    List<String> statements =
        isOneStatement ? List.of(text) : SqlText.statements(text, database.dialect());
    context.verify(() -> {
      throw new MainBeamException(UNREACHABLE, "only a real run tries its SQL");
    });
    return runsForEachRow
        ? forEachRow(context, database, statements)
        : once(context, database, statements);
  }

  private Outputs once(BindContext context, Database database, List<String> statements) {
    if (!context.inputNames().isEmpty()) {
      context.run(context.input());
    }
    RunOnceScript script = new RunOnceScript(context.newLabel(), statements);
    boolean hasCountFields = !(updatedField + insertedField + deletedField + readField).isEmpty();
    List<Field> counts =
        Script.COUNTS.stream()
            .map(name ->
                new Field(
                    name, context.newColumn(name, INTEGER), context.conventions().format(INTEGER)))
            .toList();
    Rows row = Rows.read(context, new OpeningScript(database, script, hasCountFields), counts);
    return CommitSink.attach(
        context,
        database,
        withCounts(
            context,
            new Rows(row.node(), List.of(), row.rank()),
            counts.stream().map(Field::column).toList()));
  }

  private Outputs forEachRow(BindContext context, Database database, List<String> statements) {
    Rows input = Sequencing.await(context, context.input());
    Changes changes = new Changes(context, database, input);
    List<Operand> values =
        arguments.stream().map(argument -> input.field(argument.name()).operand()).toList();
    List<Script.Step> steps;
    if (binds) {
      List<Integer> places = values.stream().map(database::argument).map(changes::place).toList();
      steps =
          statements.stream()
              .map(statement -> takingAll(statement, places, database.dialect()))
              .toList();
    } else {
      steps = statements.stream().map(new PastedValues(changes, database, values)::bind).toList();
    }
    Changes.Applied applied =
        changes.apply(
            new ForEachRow(new Script(steps, !binds), TableName.inSchema(context, database, "")),
            false,
            "ExecSql001");
    return applied.toOutputs(withCounts(context, applied.rows(), applied.outputs()));
  }

  /** As in Hop, each statement starts again at the first value. */
  private static Script.Step takingAll(String statement, List<Integer> places, Dialect dialect) {
    int markers = SqlText.countMarkers(statement, dialect);
    if (markers != 0 && markers != places.size()) {
      throw SqlText.mismatch(markers, places.size());
    }
    return new Script.Step(statement, markers == 0 ? List.of() : places);
  }

  private Rows withCounts(BindContext context, Rows rows, List<Column> counts) {
    Projection row = new Projection(context, rows);
    Streams.forEachPair(
        Stream.of(updatedField, insertedField, deletedField, readField),
        counts.stream(),
        (name, count) -> {
          if (!name.isEmpty()) {
            row.add(name, new Operand(count, context.conventions().format(INTEGER)));
          }
        });
    return row.toRows();
  }
}
