package io.mainbeam.exec;

import com.google.common.collect.Iterables;
import io.mainbeam.expr.Column;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockCodec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Joins one bucket of a shuffle in bounded memory. The smaller side goes into a table; if it does
 * not fit, it goes a piece at a time, and the other side streams past each piece.
 */
final class BucketJoin {

  /** One side's rows, which can be read any number of times: in their turn, if they have one. */
  private static final class Held {
    private final PlanNode.Side side;
    private final @Nullable SortedRows sorted;
    private final List<Supplier<byte[]>> packets = new ArrayList<>();
    private long bytes;

    Held(PlanNode.Side side, MemoryBudget budget) {
      this.side = side;
      Column turn = side.turn();
      sorted =
          turn == null
              ? null
              : new SortedRows(
                  Column.types(side.carried()),
                  turn.placeIn(side.carried()),
                  budget::getBufferBytes,
                  budget.getBlockRows());
    }

    void add(byte[] packet, PacketBuffer buffer) {
      bytes += packet.length;
      if (sorted == null) {
        packets.add(buffer.hold(packet));
      } else {
        sorted.add(BlockCodec.decode(packet), buffer);
      }
    }

    Iterable<Block> blocks() {
      return sorted == null
          ? Iterables.transform(packets, packet -> BlockCodec.decode(packet.get()))
          : sorted.inOrder(IntStream.range(0, side.carried().size()).toArray());
    }
  }

  private BucketJoin() {}

  static void run(
      PlanNode.Join join, Iterable<Packet> packets, MemoryBudget budget, Operator next) {
    try (PacketBuffer buffer = new PacketBuffer(join.pairsOff() ? 0 : budget.getBufferBytes())) {
      Held[] sides = {new Held(join.left(), budget), new Held(join.right(), budget)};
      for (Packet packet : packets) {
        if (!packet.isSignal()) {
          sides[packet.tag()].add(packet.bytes(), buffer);
        }
      }
      int tableInput = sides[0].bytes < sides[1].bytes ? 0 : 1;
      Iterator<Block> pieces = sides[tableInput].blocks().iterator();
      Iterable<Block> streamed = sides[1 - tableInput].blocks();
      Map<Integer, BitSet> streamedMatched = new HashMap<>();
      do {
        JoinTable table = new JoinTable(join.side(tableInput));
        do {
          if (pieces.hasNext()) {
            table.add(pieces.next());
          }
        } while (pieces.hasNext() && table.sizeInBytes() < budget.getBucketBytes());
        Probe probe = new Probe(join, tableInput, table, budget.getBlockRows(), next);
        BitSet tableMatched = new BitSet();
        int number = 0;
        for (Block block : streamed) {
          probe.join(
              block,
              new OuterMatches(
                  join.side(1 - tableInput).keepsUnmatched()
                      ? streamedMatched.computeIfAbsent(number++, absent -> new BitSet())
                      : null,
                  join.side(tableInput).keepsUnmatched() ? tableMatched : null,
                  !pieces.hasNext()));
        }
        if (join.side(tableInput).keepsUnmatched()) {
          probe.addUnmatched(tableMatched);
        }
      } while (pieces.hasNext());
    }
  }

  /** Marks the matched rows of each side that keeps its others. */
  private record OuterMatches(@Nullable BitSet streamed, @Nullable BitSet table, boolean lastPiece)
      implements Probe.Matches {
    @Override
    public void paired(int streamedRow, int tableRow) {
      if (streamed != null) {
        streamed.set(streamedRow);
      }
      if (table != null) {
        table.set(tableRow);
      }
    }

    @Override
    public boolean hasPartner(int streamedRow) {
      return streamed != null && streamed.get(streamedRow);
    }

    @Override
    public boolean keepsAlone(int streamedRow) {
      return lastPiece && streamed != null && !streamed.get(streamedRow);
    }
  }
}
