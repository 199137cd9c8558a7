package io.mainbeam.exec;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Adds a window's values to its rows. */
final class WindowScans {
  private WindowScans() {}

  /** {@code carries} gives, for each scan, the rows that stand for the run before the segment. */
  static Block apply(PlanNode.Window window, Block segment, IntFunction<@Nullable Block> carries) {
    List<Column> layout = window.carried();
    Block keys = segment.project(Column.places(window.keys(), layout));
    boolean[] changes = new boolean[segment.size()];
    for (int row = 1; row < changes.length; row++) {
      changes[row] = !keys.sameRows(row - 1, row);
    }
    Block result = segment.project(Column.places(window.passed(), layout));
    for (int index = 0; index < window.scans().size(); index++) {
      PlanNode.Scan scan = window.scans().get(index);
      Block inputs = segment.project(Column.places(scan.inputs(), layout));
      try {
        result = result.beside(scan(scan, inputs, changes, carries.apply(index)));
      } catch (MainBeamException e) {
        throw e.within("field " + MainBeamException.quote(scan.output().name()))
            .at(window.label().place());
      }
    }
    return result;
  }

  /** Scans forward on one thread that meets all the rows in their order. */
  static Operator inOnePass(PlanNode.Window window, Operator next) {
    Carries.Fold[] folds = new Carries.Fold[window.scans().size()];
    Arrays.setAll(folds, index -> new Carries.Fold(window, index));
    return block -> {
      Carries.Summary summary = Carries.summarise(window, block, 0);
      next.accept(apply(window, block, index -> folds[index].enter(summary)));
    };
  }

  private static Block scan(
      PlanNode.Scan scan, Block inputs, boolean[] changes, @Nullable Block carry) {
    Block own = scan.backward() ? inputs.reversed() : inputs;
    Block all = carry == null ? own : carry.then(own);
    int first = all.size() - own.size();
    boolean[] starts = new boolean[all.size()];
    starts[0] = true;
    for (int row = 1; row < changes.length; row++) {
      starts[first + row] = changes[scan.backward() ? changes.length - row : row];
    }
    Block values = new Block(new Vector[] {scan.function().scan(all, starts)}, all.size());
    Block ownValues = first == 0 ? values : values.slice(first, all.size());
    return scan.backward() ? ownValues.reversed() : ownValues;
  }
}
