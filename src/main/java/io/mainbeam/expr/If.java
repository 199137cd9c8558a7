package io.mainbeam.expr;

import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.util.List;

/** One of two values. A null condition is false, and a failure in the branch not taken is none. */
public record If(Expression condition, Expression then, Expression otherwise)
    implements Expression {
  @Override
  public ValueType type() {
    return then.type();
  }

  @Override
  public List<Expression> arguments() {
    return List.of(condition, then, otherwise);
  }

  @Override
  public Evaluator compile(List<Column> layout) {
    Evaluator test = condition.compile(layout);
    Evaluator whenTrue = then.compile(layout);
    Evaluator whenFalse = otherwise.compile(layout);
    return (block, failures) -> {
      Vector chosen = test.evaluate(block, failures);
      Vector first = whenTrue.evaluate(block, onlyWhere(chosen, true, failures));
      Vector second = whenFalse.evaluate(block, onlyWhere(chosen, false, failures));
      int trues = 0;
      for (int row = 0; row < block.size(); row++) {
        trues += chosen.isTrue(row) ? 1 : 0;
      }
      if (trues == 0 || trues == block.size()) {
        return trues == 0 ? second : first;
      }
      VectorBuilder out = new VectorBuilder(type(), block.size());
      for (int row = 0; row < block.size(); row++) {
        out.add(chosen.isTrue(row) ? first : second, row);
      }
      return out.build();
    };
  }

  private static Failures onlyWhere(Vector chosen, boolean value, Failures failures) {
    return (row, cause) -> {
      if (chosen.isTrue(row) == value) {
        failures.report(row, cause);
      }
    };
  }

  @Override
  public String toString() {
    if (otherwise.equals(Literal.FALSE)) {
      return "(%s and %s)".formatted(condition, then);
    }
    return then.equals(Literal.TRUE)
        ? "(%s or %s)".formatted(condition, otherwise)
        : "if(%s, %s, %s)".formatted(condition, then, otherwise);
  }
}
