package io.mainbeam.transform.order;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.MergedInputs;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Runs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.combine.AggregateFunctions;
import io.mainbeam.value.Format;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Hop's "Group by": aggregates each run of equal keys. Hop saves an aggregate's "orderfield" and
 * "ignore_aggregate", but reads neither.
 */
@Summary(
    name = "Group by",
    note =
        "As in Hop, a group is a run of neighbouring rows. A group's concatenation must fit"
            + " one worker.")
record GroupBy(
    @JsonProperty("group/field") List<Keys.Name> keys,
    @JsonProperty("fields/field") List<AggregateFunctions.Aggregate> aggregates,
    @JsonProperty("all_rows") boolean passesAllRows,
    @JsonProperty("add_linenr") boolean numbersLines,
    @JsonProperty("linenr_fieldname") String lineField,
    @JsonProperty("give_back_row") boolean rowWhenEmpty)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    return passesAllRows ? allRows(context, context.input()) : oneRowEach(context, context.input());
  }

  private Rows oneRowEach(BindContext context, Rows input) {
    Keys grouped = Keys.named(input, keys);
    RunGroups groups = new RunGroups(context, input, grouped, rowWhenEmpty);
    List<Operand> values = new ArrayList<>();
    for (AggregateFunctions.Aggregate aggregate : aggregates) {
      AggregateFunctions.Code code = aggregate.code();
      if (code.isCount()) {
        values.add(Numbering.field(context, groups.functions().bind(aggregate).expression()));
        continue;
      }
      // Here, unlike with all rows, only a value that is one of the subject's keeps its mask.
      Field subject = input.field(aggregate.subject());
      Expression value =
          code.isCumulative()
              ? groups
                  .functions()
                  .zeroIfAsked(Literal.nullOf(CumulativeFunctions.type(code, subject)))
              : groups.functions().bind(aggregate).expression();
      Format plain =
          context
              .conventions()
              .format(value.type())
              .withSize(subject.format().length(), subject.format().precision());
      values.add(new Operand(value, code.picks() ? subject.format() : plain));
    }
    Projection row = groups.toProjection(grouped.fields());
    row.addAll(names(), values);
    return row.toRows();
  }

  private Rows allRows(BindContext context, Rows input) {
    List<AggregateFunctions.Aggregate> totals =
        aggregates.stream().filter(aggregate -> !aggregate.code().isCumulative()).toList();
    List<Field> subjects =
        aggregates.stream()
            .filter(aggregate -> aggregate.code().isCumulative())
            .map(aggregate -> input.field(aggregate.subject()))
            .distinct()
            .toList();
    Rows rows = totals.isEmpty() ? input : withHeaders(context, input, totals, subjects);
    int width = input.fields().size();
    Runs runs = new Runs(context, rows, Keys.named(rows, keys).values());
    List<Operand> values = new ArrayList<>();
    for (AggregateFunctions.Aggregate aggregate : aggregates) {
      if (aggregate.code().isCumulative()) {
        Field source = input.field(aggregate.subject());
        Field subject =
            totals.isEmpty()
                ? source
                : rows.fields().get(width + totals.size() + subjects.indexOf(source));
        Expression value = CumulativeFunctions.bind(context, runs, aggregate, subject);
        values.add(new Operand(value, AggregateFunctions.formatLike(subject, value.type())));
      } else {
        Field total = rows.fields().get(width + totals.indexOf(aggregate));
        values.add(total.operand().with(runs.first(aggregate.name(), total.column())));
      }
    }
    Expression line = totals.isEmpty() ? runs.number() : Numbering.rowsBefore(runs);
    Rows scanned = new Rows(runs.toRows().node(), rows.fields().subList(0, width), rows.rank());
    Projection row =
        new Projection(
            context,
            totals.isEmpty()
                ? scanned
                : context.filter(scanned, Comparison.NOT_EQUAL.of(line, Literal.of(0))));
    row.addAll(names(), values);
    if (numbersLines && !lineField.isEmpty()) {
      row.add(lineField, Numbering.field(context, line));
    }
    return row.toRows();
  }

  /**
   * Puts a header before each run: a row with its keys and, in further fields, its totals. A window
   * hands those on to the rows, where a join would bring all rows of a run to one worker.
   *
   * @param subjects the fields that cumulative aggregates read. Copies of them follow the totals,
   *     and are null in a header even if they are keys.
   */
  private Rows withHeaders(
      BindContext context,
      Rows input,
      List<AggregateFunctions.Aggregate> totals,
      List<Field> subjects) {
    Keys grouped = Keys.named(input, keys);
    RunGroups groups = new RunGroups(context, input, grouped, false);
    List<Operand> values = totals.stream().map(groups.functions()::bind).toList();
    Column firstRank = groups.firstRank();
    Projection headers = groups.toProjection(grouped.fields());
    headers.rankBy(firstRank);
    List<Field> headerKeys = headers.fields();
    headers.removeAll();
    for (Field field : input.fields()) {
      int key = grouped.fields().indexOf(field);
      headers.add(field.name(), key < 0 ? blank(field.operand()) : headerKeys.get(key).operand());
    }
    List<String> names = totals.stream().map(AggregateFunctions.Aggregate::name).toList();
    headers.addAll(names, values);
    Projection members = new Projection(context, input);
    members.addAll(names, values.stream().map(GroupBy::blank).toList());
    for (Field subject : subjects) {
      headers.add(subject.name(), blank(subject.operand()));
      members.add(subject.name(), subject.operand());
    }
    Map<String, Rows> both = new LinkedHashMap<>();
    both.put("headers", headers.toRows());
    both.put("members", members.toRows());
    return MergedInputs.merge(context, both);
  }

  private static Operand blank(Operand value) {
    return value.with(Literal.nullOf(value.type()));
  }

  private List<String> names() {
    return aggregates.stream().map(AggregateFunctions.Aggregate::name).toList();
  }
}
