package io.mainbeam.expr;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes calls from functions of one row. They report a bad row by throwing MainBeamException. */
public final class Calls {
  /** Adds exactly one value to {@code out}. */
  public interface RowFunction {
    void apply(Vector[] arguments, int row, VectorBuilder out);
  }

  /**
   * Travels to the workers, and makes a function, with any state that it needs, for each thread.
   */
  public interface RowFactory extends Serializable {
    RowFunction create();
  }

  /** A function with a loop of its own for the easy rows, into which the compiler can inline it. */
  public interface RunFunction extends RowFunction {
    /** Adds the values of the rows up to one that is null or may fail, and gives that row. */
    int applyRun(Vector[] arguments, int from, int to, VectorBuilder out);
  }

  /** Takes and gives values boxed as {@link ValueType} says. */
  public interface BoxedFunction extends Serializable {
    @Nullable Object apply(Object[] arguments);
  }

  private Calls() {}

  /** A call that gives null, without asking the function, when any argument is null. */
  public static Call strict(
      String name, ValueType type, RowFactory factory, Expression... arguments) {
    return new Call(name, type, () -> kernel(type, factory.create(), true), List.of(arguments));
  }

  /** A call whose function sees nulls too. */
  public static Call seeingNulls(
      String name, ValueType type, RowFactory factory, Expression... arguments) {
    return new Call(name, type, () -> kernel(type, factory.create(), false), List.of(arguments));
  }

  /** A {@link #strict} call that is shorter to write and slower to run. */
  public static Call boxed(
      String name, ValueType type, BoxedFunction function, Expression... arguments) {
    ValueType[] types = Stream.of(arguments).map(Expression::type).toArray(ValueType[]::new);
    return strict(
        name,
        type,
        () ->
            (vectors, row, out) -> {
              Object[] values = new Object[types.length];
              for (int i = 0; i < values.length; i++) {
                values[i] = types[i].read(vectors[i], row);
              }
              type.write(function.apply(values), out);
            },
        arguments);
  }

  private static Call.Kernel kernel(ValueType type, RowFunction function, boolean strict) {
    RunFunction runs = function instanceof RunFunction quick ? quick : null;
    return (arguments, size, failures) -> {
      boolean watchForNull = false;
      for (Vector argument : arguments) {
        watchForNull |= strict && argument.mayHoldNull();
      }
      VectorBuilder out = new VectorBuilder(type, size);
      for (int row = 0; row < size; row++) {
        if (runs != null && (row = runs.applyRun(arguments, row, size, out)) == size) {
          break;
        }
        try {
          if (watchForNull && anyNull(arguments, row)) {
            out.addNull();
          } else {
            function.apply(arguments, row, out);
          }
        } catch (MainBeamException e) {
          failures.report(row, e);
          out.addNull();
        }
      }
      return out.build();
    };
  }

  private static boolean anyNull(Vector[] arguments, int row) {
    for (Vector argument : arguments) {
      if (argument.isNull(row)) {
        return true;
      }
    }
    return false;
  }
}
