package io.mainbeam.connector.jdbc;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Expression;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;

/**
 * Hop's "Database join": runs a query for each row, and gives the row beside each of its results.
 */
@Summary(name = "Database join")
record DatabaseJoin(
    String connection,
    String sql,
    @JsonProperty("rowlimit") int limit,
    @JsonProperty("outer_join") boolean isOuter,
    @JsonProperty("replace_vars") boolean replacesVariables,
    @JsonProperty("cache") boolean isCached,
    @JsonProperty("cache_size") int cacheSize,
    @JsonProperty("parameter/field") List<Argument> arguments)
    implements Transform {
  record Argument(String name) {}

  @Override
  public Outputs bind(BindContext context) {
    Rows input = Sequencing.await(context, context.input());
    Database database = ConnectionEntry.find(context, connection);
    String text = SqlText.read(sql, replacesVariables, context.variables());
    List<Expression> values =
        arguments.stream()
            .map(argument -> database.argument(input.field(argument.name()).operand()))
            .toList();
    int markers = SqlText.countMarkers(text, database.dialect());
    if (markers != values.size()) {
      throw SqlText.mismatch(markers, values.size());
    }
    Query query =
        Connections.ask(
            database,
            "prepare the query",
            link ->
                Query.describe(
                    link,
                    text,
                    values.stream().map(Expression::type).toList(),
                    Math.max(0, limit)));
    RowQuery.Matches matches =
        new RowQuery.Request(
                database,
                query,
                isOuter ? RowQuery.Matching.EACH_OR_NONE : RowQuery.Matching.EACH,
                RowQuery.cacheSize(isCached, cacheSize),
                false)
            .bind(context, input, values, "DBJOIN001");
    Projection row = new Projection(context, matches.rows());
    matches.addTo(row);
    return CommitSink.attachIfWriting(context, database, text, row.toRows());
  }
}
