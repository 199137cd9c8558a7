package io.mainbeam.exec;

import com.google.common.collect.Iterables;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Reducer;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.Block;
import io.mainbeam.value.KeyTable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A table of groups. Blocks in and out have the keys, then the columns of each reduction. */
final class Grouping {
  private final KeyTable groups;
  private final int[] keys;
  private final List<Reducer> reducers;
  private final List<Reducer.Accumulator> accumulators = new ArrayList<>();
  private final List<int[]> inputs = new ArrayList<>();

  Grouping(PlanNode.Aggregate aggregate) {
    groups = new KeyTable(Column.types(aggregate.keys()));
    keys = IntStream.range(0, aggregate.keys().size()).toArray();
    reducers = aggregate.reductions().stream().map(PlanNode.Reduction::reducer).toList();
    int place = keys.length;
    for (PlanNode.Reduction reduction : aggregate.reductions()) {
      accumulators.add(reduction.reducer().newAccumulator());
      inputs.add(IntStream.range(place, place + reduction.inputs().size()).toArray());
      place += reduction.inputs().size();
    }
  }

  int size() {
    return groups.size();
  }

  /** Reduces {@code rows}, which all have one key, to their final row. The table must be empty. */
  Block reduceSingleGroup(Iterable<Block> rows) {
    for (Block block : rows) {
      int[] numbers = groups.findOrAdd(block.project(keys));
      for (int i = 0; i < accumulators.size(); i++) {
        if (!(reducers.get(i) instanceof Reducer.MultiPass)) {
          accumulators.get(i).add(block.project(inputs.get(i)), numbers, 1);
        }
      }
    }
    Block result = groups.keys();
    for (int i = 0; i < accumulators.size(); i++) {
      int[] indexes = inputs.get(i);
      result =
          result.beside(
              reducers.get(i) instanceof Reducer.MultiPass reducer
                  ? reducer.reduceInPasses(
                      Iterables.transform(rows, block -> block.project(indexes)))
                  : accumulators.get(i).results(0, 1));
    }
    return result;
  }

  void add(Block block) {
    int[] numbers = groups.findOrAdd(block.project(keys));
    for (int i = 0; i < accumulators.size(); i++) {
      accumulators.get(i).add(block.project(inputs.get(i)), numbers, groups.size());
    }
  }

  long sizeInBytes() {
    return groups.sizeInBytes()
        + accumulators.stream().mapToLong(Reducer.Accumulator::sizeInBytes).sum();
  }

  void drain(MemoryBudget budget, Operator next) {
    for (int from = 0; from < groups.size(); from += budget.getBlockRows()) {
      int to = Math.min(groups.size(), from + budget.getBlockRows());
      Block block = groups.keys().slice(from, to);
      for (Reducer.Accumulator accumulator : accumulators) {
        block = block.beside(accumulator.results(from, to));
      }
      next.acceptSplit(block);
    }
  }
}
