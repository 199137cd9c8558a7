package io.mainbeam.exec;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Failures;
import io.mainbeam.expr.Problems;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** The operators that look at each row alone. */
final class RowOperators {
  private RowOperators() {}

  static Operator compute(PlanNode.Compute compute, Operator next) {
    List<Column> layout = compute.outputs();
    List<Expression.Evaluator> evaluators =
        compute.assignments().stream()
            .map(assignment -> assignment.value().compile(layout))
            .toList();
    int first = layout.size() - evaluators.size();
    Expression last = compute.assignments().get(evaluators.size() - 1).value();
    Problems.Log log = Problems.isWatch(last) ? new Problems.Log() : null;
    return block -> {
      Block wider =
          new Block(Arrays.copyOf(block.columns(), layout.size()), block.size(), block.origin());
      for (int i = 0; i < evaluators.size(); i++) {
        String field = layout.get(first + i).name();
        Failures failures =
            (row, cause) -> {
              MainBeamException named = cause.within("field " + MainBeamException.quote(field));
              if (log == null) {
                throw blame(named, compute, block, row);
              }
              log.add(row, field, named);
            };
        wider.columns()[first + i] =
            log != null && i == evaluators.size() - 1
                ? log.drain(block.size(), Problems.listsAll(last))
                : evaluators.get(i).evaluate(wider, failures);
      }
      next.accept(wider);
    };
  }

  static Operator filter(PlanNode.Filter filter, Operator next) {
    Expression.Evaluator condition = filter.condition().compile(filter.input().outputs());
    int[] places = Column.places(filter.outputs(), filter.input().outputs());
    return block -> {
      Vector passes =
          condition.evaluate(
              block,
              (row, cause) -> {
                throw blame(cause.within("condition " + filter.condition()), filter, block, row);
              });
      int[] rows = new int[block.size()];
      int count = 0;
      for (int row = 0; row < rows.length; row++) {
        rows[count] = row;
        count += (int) passes.getLong(row);
      }
      Block narrow = block.project(places);
      next.accept(count == rows.length ? narrow : narrow.gather(rows, count));
    };
  }

  /** Gives an operator just the columns that it wants, in its order. */
  static Operator narrow(List<Column> layout, List<Column> wanted, Operator next) {
    int[] places = Column.places(wanted, layout);
    return changing(block -> block.project(places), next);
  }

  /** Stands for an operator, and changes each block on its way there. */
  static Operator changing(UnaryOperator<Block> change, Operator next) {
    return new Operator() {
      @Override
      public void startElement(int number) {
        next.startElement(number);
      }

      @Override
      public void accept(Block block) {
        next.accept(change.apply(block));
      }

      @Override
      public void finish() {
        next.finish();
      }

      @Override
      public void abort() {
        next.abort();
      }
    };
  }

  static MainBeamException blame(MainBeamException cause, PlanNode node, Block block, int row) {
    String origin = block.origin().describe(row);
    return (origin == null ? cause : cause.within(origin)).at(node.label().place());
  }
}
