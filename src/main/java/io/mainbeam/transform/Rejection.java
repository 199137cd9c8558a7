package io.mainbeam.transform;

import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Problems;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;

/** The values of an error hop's four fields: an Integer and three Strings. */
public record Rejection(
    Expression count, Expression description, Expression fields, Expression code) {

  /** One error with fixed texts. */
  public static Rejection of(String description, String fields, String code) {
    return new Rejection(
        Literal.of(1), Literal.of(description), Literal.of(fields), Literal.of(code));
  }

  Rejection withoutFields() {
    return new Rejection(count, description, Literal.nullOf(STRING), code);
  }

  /**
   * With an error hop, sends down it the rows on which the last {@link Projection} failed.
   *
   * @param computed what the projection gave
   * @param shown the fields that a rejected row keeps; those that failed are null
   * @param listsAll whether to report every failure of a row, and not only its first
   * @return the good rows
   */
  public static Rows ofFailures(
      BindContext context, Rows computed, List<Field> shown, String code, boolean listsAll) {
    if (!context.hasErrorHop()
        || !(computed.node() instanceof PlanNode.Compute compute)
        || !context.owns(compute)) {
      return computed;
    }
    Column problem = context.newColumn("problem", STRING);
    List<PlanNode.Assignment> steps = new ArrayList<>(compute.assignments());
    steps.add(
        new PlanNode.Assignment(
            problem,
            Problems.watching(steps.stream().map(PlanNode.Assignment::column).toList(), listsAll)));
    Rows watched = computed.from(new PlanNode.Compute(compute.label(), compute.input(), steps));
    return split(context, watched, new Rows(watched.node(), shown, watched.rank()), problem, code);
  }

  /**
   * The good rows keep all columns; the others are rejected with the fields and rank of {@code
   * shown}.
   */
  static Rows split(BindContext context, Rows rows, Rows shown, Column problem, String code) {
    Expression isGood = Nulls.isNull(problem);
    context.reject(
        context.filter(shown.from(rows.node()), Logic.not(isGood)),
        new Rejection(
            Problems.count(problem),
            Problems.description(problem),
            Problems.fields(problem),
            Literal.of(code)));
    return context.filter(rows, isGood);
  }
}
