package io.mainbeam.exec;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.FluentIterable;
import com.google.common.collect.Iterators;
import com.google.common.collect.ListMultimap;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Reducer;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.BlockBuilder;
import io.mainbeam.value.BlockCodec;
import io.mainbeam.value.KeyTable;
import io.mainbeam.value.Words;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Finishes the groups of one bucket in bounded memory: too many are spilled in parts, by key, to be
 * finished apart.
 */
final class BucketGrouping {

  private static final int PARTS = 16;

  /** Keys that stay together this long have one hash, and no parting helps. */
  private static final int DEEPEST = 12;

  private final PlanNode.Aggregate aggregate;
  private final MemoryBudget budget;
  private final Operator next;
  private boolean sawRows;

  private BucketGrouping(PlanNode.Aggregate aggregate, MemoryBudget budget, Operator next) {
    this.aggregate = aggregate;
    this.budget = budget;
    this.next = next;
  }

  /** The first bucket hears whether any had rows. */
  static void run(
      PlanNode.Aggregate aggregate,
      int bucket,
      Iterable<Packet> packets,
      MemoryBudget budget,
      Operator next) {
    BucketGrouping grouping = new BucketGrouping(aggregate, budget, next);
    grouping.finish(packets.iterator(), 0);
    if (bucket == 0 && !grouping.sawRows && aggregate.rowWhenEmpty()) {
      BlockBuilder nulls = new BlockBuilder(Column.types(aggregate.outputs()));
      nulls.addNulls();
      next.accept(nulls.build());
    }
  }

  private void finish(Iterator<Packet> packets, int depth) {
    try (PacketBuffer disk = new PacketBuffer(0)) {
      for (Collection<Supplier<Packet>> part : reduceOrSpill(packets, depth, disk)) {
        finish(Iterators.transform(part.iterator(), Supplier::get), depth + 1);
      }
    }
  }

  /** Gives the spilled parts, and none if all groups are finished. */
  private Collection<Collection<Supplier<Packet>>> reduceOrSpill(
      Iterator<Packet> packets, int depth, PacketBuffer disk) {
    Grouping table = new Grouping(aggregate);
    while (packets.hasNext() && (fits(table) || depth == DEEPEST)) {
      open(packets.next(), table::add);
    }
    if (!packets.hasNext()) {
      table.drain(budget, next);
      return List.of();
    }
    ListMultimap<Integer, Supplier<Packet>> parts = ArrayListMultimap.create();
    Shuffle spill =
        new Shuffle(
            Column.types(aggregate.outputs()),
            PARTS,
            Shuffle.byHash(aggregate.keys().size(), PARTS, hash -> Words.mix(hash + depth)),
            0,
            budget,
            (packet, part) -> parts.put(part, disk.hold(packet)));
    KeyTable firstKeys = new KeyTable(Column.types(aggregate.keys()));
    int[] keyIndexes = IntStream.range(0, aggregate.keys().size()).toArray();
    Operator writer =
        block -> {
          if (firstKeys.size() <= 1) {
            firstKeys.findOrAdd(block.project(keyIndexes));
          }
          spill.accept(block);
        };
    table.drain(budget, writer);
    packets.forEachRemaining(packet -> open(packet, writer));
    spill.finish();
    if (firstKeys.size() > 1) {
      return parts.asMap().values();
    }
    next.accept(
        new Grouping(aggregate)
            .reduceSingleGroup(
                FluentIterable.from(parts.values())
                    .transform(Supplier::get)
                    .filter(packet -> !packet.isSignal())
                    .transform(packet -> BlockCodec.decode(packet.bytes()))));
    return List.of();
  }

  private boolean fits(Grouping table) {
    // Spilling a single group helps only a reducer that can read it in passes.
    return table.sizeInBytes() <= budget.getBucketBytes()
        || table.size() == 0
        || (table.size() == 1
            && aggregate.reductions().stream()
                .noneMatch(reduction -> reduction.reducer() instanceof Reducer.MultiPass));
  }

  private void open(Packet packet, Operator receiver) {
    if (packet.isSignal()) {
      sawRows |= packet.tag() == Packet.SAW_ROWS;
    } else {
      receiver.accept(BlockCodec.decode(packet.bytes()));
    }
  }
}
