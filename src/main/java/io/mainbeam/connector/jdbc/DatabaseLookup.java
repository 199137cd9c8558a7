package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Streams;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.TypedText;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rejection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.Trim;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hop's "Database lookup": adds values from the stored row that has a row's key. */
@Summary(
    name = "Database lookup",
    note =
        "With all data loaded and only `=` keys it is a join, so the table may be larger than the"
            + " heap.")
record DatabaseLookup(
    String connection,
    @Nullable KeyedTable lookup,
    @JsonProperty("cache") boolean isCached,
    @JsonProperty("cache_size") int cacheSize,
    @JsonProperty("cache_load_all") boolean loadsAll,
    @JsonProperty("lookup/value") List<Returned> returned,
    @JsonProperty("lookup/orderby") String orderBy,
    @JsonProperty("lookup/fail_on_multiple") boolean refusesSeveral,
    @JsonProperty("lookup/eat_row_on_failure") boolean dropsMisses)
    implements Transform {
  private static final String ERROR_CODE = "DBLOOKUPD001";

  record Returned(
      @JsonProperty("name") String column,
      String rename,
      @JsonProperty("default") String defaultText,
      String type,
      @JsonProperty("trim_type") String trim) {
    Operand bind(Field stored, Expression isFound, Conventions conventions) {
      ValueType declared = ValueType.named(type);
      ValueType wanted = requireNonNullElse(declared, stored.type());
      Format format = wanted == stored.type() ? stored.format() : conventions.format(wanted);
      Expression value =
          wanted == STRING
              ? Trim.named(trim).of(stored.operand().as(STRING))
              : stored.operand().as(wanted);
      try {
        return new Operand(
            defaultText.isEmpty()
                ? value
                : new If(
                    isFound,
                    value,
                    TypedText.formatted(defaultText, wanted, conventions.format(STRING))),
            format);
      } catch (MainBeamException e) {
        throw e.within("the default for " + MainBeamException.quote(column));
      }
    }
  }

  @Override
  public Outputs bind(BindContext context) {
    RowQuery.Matches matches = find(context, Sequencing.await(context, context.input()));
    if (context.hasErrorHop() && !dropsMisses) {
      context.reject(
          context.filter(matches.rows(), Logic.not(matches.isFound())),
          new Rejection(
              Literal.of(1),
              Literal.of("No lookup found"),
              Literal.nullOf(STRING),
              Literal.of("DBL001")));
    }
    Rows kept =
        context.hasErrorHop() || dropsMisses
            ? context.filter(matches.rows(), matches.isFound())
            : matches.rows();
    Projection row = new Projection(context, kept);
    Streams.forEachPair(
        returned.stream(),
        matches.fields().stream(),
        (value, stored) ->
            row.add(
                value.rename().isEmpty() ? value.column() : value.rename(),
                value.bind(stored, matches.isFound(), context.conventions())));
    return Rejection.ofFailures(context, row.toRows(), kept.fields(), ERROR_CODE, false);
  }

  private RowQuery.Matches find(BindContext context, Rows input) {
    KeyedTable keyed = KeyedTable.require(lookup);
    Database database = ConnectionEntry.find(context, connection);
    List<TableLookup.Condition> conditions =
        keyed.keys().stream()
            .map(key ->
                new TableLookup.Condition(
                    key.column(),
                    key.operator(),
                    key.fields().stream().map(name -> input.field(name).operand()).toList()))
            .toList();
    if (conditions.stream()
        .anyMatch(condition -> condition.operator() == Operator.EQUAL_OR_BOTH_NULL)) {
      throw new MainBeamException(BAD_SETTING, "a lookup cannot compare with \"= ~NULL\"")
          .withFix("choose the comparator again in Hop");
    }
    TableLookup finder =
        new TableLookup(
            database,
            TableName.of(context, database, keyed.schema(), keyed.table()),
            returned.stream().map(Returned::column).toList(),
            conditions,
            orderBy);
    return isCached
            && loadsAll
            && !refusesSeveral
            && conditions.stream().allMatch(condition -> condition.operator() == Operator.EQUAL)
        ? finder.byJoin(context, input, ERROR_CODE)
        : finder.byQueries(
            context,
            input,
            RowQuery.cacheSize(isCached, loadsAll ? 0 : cacheSize),
            refusesSeveral,
            ERROR_CODE);
  }
}
