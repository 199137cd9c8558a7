package io.mainbeam.exec;

import io.mainbeam.expr.Column;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockBuilder;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the rows that stream past a {@link JoinTable} with their partners in it. */
final class Probe {
  /**
   * Decides which streamed rows without a partner come out, and hears of the table's rows with one.
   */
  interface Matches {
    default void paired(int streamedRow, int tableRow) {}

    default boolean hasPartner(int streamedRow) {
      return false;
    }

    boolean keepsAlone(int streamedRow);
  }

  private final JoinTable table;

  private final boolean tableIsLeft;
  private final PlanNode.Side streamed;
  private final int[] outputPlaces;
  private final Operator next;
  private final int[] streamedPicks;
  private final int[] tablePicks;

  /** Where rows pair off: for each key's first row in the table, the first that is still free. */
  private final int @Nullable [] free;

  private int count;

  Probe(PlanNode.Join join, int tableInput, JoinTable table, int blockRows, Operator next) {
    this.table = table;
    this.next = next;

    tableIsLeft = tableInput == 0;
    streamed = join.side(1 - tableInput);
    outputPlaces = Column.places(streamed.outputs(), streamed.carried());
    streamedPicks = new int[blockRows];
    tablePicks = new int[blockRows];
    free = join.pairsOff() ? IntStream.range(0, table.size()).toArray() : null;
  }

  void join(Block carried, Matches matches) {
    int[] found = table.find(carried);
    Block outputs = carried.project(outputPlaces);
    for (int row = 0; row < found.length; row++) {
      int partner = free == null ? found[row] : take(free, found[row], matches.hasPartner(row));
      if (partner == JoinTable.NO_ROW && matches.keepsAlone(row)) {
        pick(outputs, row, JoinTable.NO_ROW);
      }
      while (partner != JoinTable.NO_ROW) {
        matches.paired(row, partner);
        pick(outputs, row, partner);
        partner = free == null ? table.next(partner) : JoinTable.NO_ROW;
      }
    }
    flush(outputs);
  }

  /** Gives out, beside nulls, the table's rows that are not among the matched. */
  void addUnmatched(BitSet matched) {
    Block none = new BlockBuilder(Column.types(streamed.outputs())).build();
    for (int row = matched.nextClearBit(0);
        row < table.size();
        row = matched.nextClearBit(row + 1)) {
      pick(none, JoinTable.NO_ROW, row);
    }
    flush(none);
  }

  private int take(int[] freeRows, int firstRow, boolean hasPartner) {
    if (hasPartner || firstRow == JoinTable.NO_ROW || freeRows[firstRow] == JoinTable.NO_ROW) {
      return JoinTable.NO_ROW;
    }
    int taken = freeRows[firstRow];
    freeRows[firstRow] = table.next(taken);
    return taken;
  }

  private void pick(Block outputs, int streamedRow, int tableRow) {
    streamedPicks[count] = streamedRow;
    tablePicks[count++] = tableRow;
    if (count == tablePicks.length) {
      flush(outputs);
    }
  }

  private void flush(Block outputs) {
    Block fromStream = outputs.gather(streamedPicks, count);
    Block fromTable = table.fetch(tablePicks, count);
    Block both = tableIsLeft ? fromTable.beside(fromStream) : fromStream.beside(fromTable);
    count = 0;
    next.acceptSplit(new Block(both.columns(), both.size(), fromStream.origin()));
  }
}
