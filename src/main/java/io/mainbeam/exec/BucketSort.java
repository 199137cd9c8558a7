package io.mainbeam.exec;

import io.mainbeam.expr.Column;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.BlockCodec;
import io.mainbeam.value.PackedRows;
import java.util.List;
import java.util.stream.IntStream;

/** Sorts one range after another, in the same memory. */
final class BucketSort {

  private final SortedRows rows;
  private final int[] places;
  private final Operator next;

  BucketSort(PlanNode.Sort sort, MemoryBudget budget, Operator next) {
    PackedRows packing = Ranges.packing(sort);
    rows = new SortedRows(packing.types(), 0, budget::getBucketBytes, budget.getBlockRows());
    List<Column> spent =
        sort.deciding().stream().filter(column -> !sort.outputs().contains(column)).toList();
    List<Column> kept = sort.carried().stream().filter(column -> !spent.contains(column)).toList();
    places =
        IntStream.range(0, packing.types().size())
            .filter(place -> !spent.contains(sort.carried().get(place)))
            .toArray();
    this.next =
        RowOperators.changing(packing::unpack, RowOperators.narrow(kept, sort.outputs(), next));
  }

  void run(Iterable<Packet> packets) {
    try (PacketBuffer disk = new PacketBuffer(0)) {
      for (Packet packet : packets) {
        if (!packet.isSignal()) {
          rows.add(BlockCodec.decode(packet.bytes()), disk);
        }
      }
      rows.inOrder(places).forEach(next::accept);
    } finally {
      rows.clear();
    }
  }
}
