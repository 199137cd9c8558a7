package io.mainbeam.transform.validate;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.function.Collations;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.value.ValueType;
import java.util.List;

/**
 * Rows, joined to the distinct values of another stream's field, and whether each found its own
 * among them.
 */
record Membership(Rows rows, Expression isMember) {
  static Membership of(
      BindContext context, Rows rows, Field field, Rows source, String sourceField) {
    Operand offered = source.field(sourceField).operand();
    ValueType type = Validation.comparedAs(field.type(), offered.type());
    Projection allowed = new Projection(context, source);
    Column member =
        allowed.copy(sourceField, Collations.collate(field.operand().with(offered.as(type))));
    PlanNode distinct =
        new PlanNode.Aggregate(
            context.newLabel(), allowed.toRows().node(), List.of(member), List.of(), false);
    Projection keyed = new Projection(context, rows);
    Column key =
        keyed.compute(
            field.name(), Collations.collate(field.operand().with(field.operand().as(type))));
    PlanNode main = keyed.toRows().node();
    PlanNode join =
        new PlanNode.Join(
            context.newLabel(),
            new PlanNode.Side(main, List.of(key), main.outputs(), true),
            new PlanNode.Side(distinct, List.of(member), List.of(member), false));
    return new Membership(rows.from(join), Logic.not(Nulls.isNull(member)));
  }
}
