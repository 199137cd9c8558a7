package io.mainbeam.exec;

import static io.mainbeam.value.ValueType.INTEGER;

import io.mainbeam.expr.Column;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Tuning;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockBuilder;
import io.mainbeam.value.BlockCodec;
import io.mainbeam.value.PackedRows;
import io.mainbeam.value.RankOrder;
import io.mainbeam.value.RankSort;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a sort's rows into ranges of about equal weight, by samples. The rank comes first. */
record Ranges(Vector bounds, int boundCount) {

  /**
   * Samples rows at even steps of weight. A sample is a rank, and the weight that it stands for.
   */
  private static Segments.Digest sampler(PlanNode.Sort sort, Job job) {
    Column weight = sort.weight();
    int weightPlace = weight == null ? -1 : weight.placeIn(sort.carried());
    long step = job.sampleStepOf(sort);
    return (segment, element, sequence) -> {
      VectorBuilder ranks = new VectorBuilder(sort.rank().type(), 16);
      VectorBuilder weights = new VectorBuilder(INTEGER, 16);
      long usual =
          sort.sample() == null
              ? segment.sizeInBytes() / segment.size()
              : sort.sample().bytesForARow();
      long passed = 0;
      for (int row = 0; row < segment.size(); row++) {
        passed += weightPlace < 0 ? usual : segment.columns()[weightPlace].getLong(row);
        if (passed >= step || row == segment.size() - 1) {
          ranks.add(segment.columns()[0], row);
          weights.addLong(passed);
          passed = 0;
        }
      }
      return BlockCodec.encode(
          new Block(new Vector[] {ranks.build(), weights.build()}, ranks.size()));
    };
  }

  /**
   * How a sort's rows travel: the columns that decide where they go, and then all others as one.
   */
  static PackedRows packing(PlanNode.Sort sort) {
    return new PackedRows(Column.types(sort.carried()), sort.deciding().size());
  }

  /** Takes the blocks on one of a sort's edges. */
  static Operator entrance(Edge edge, Job job, MemoryBudget budget, Host host) {
    PlanNode.Sort sort = (PlanNode.Sort) edge.to();
    Segments.Digest sampler = sampler(sort, job);
    if (edge.input() > 0) {
      return RowOperators.narrow(
          edge.from().outputs(),
          List.of(sort.rank()),
          block -> host.send(Channel.broadcast(sort), 0, new Packet(0, sampler.of(block, 0, 0))));
    }
    PackedRows packing = packing(sort);
    return RowOperators.narrow(
        edge.from().outputs(),
        sort.carried(),
        RowOperators.changing(
            packing::pack,
            sort.sample() == null
                ? new Segments(sort, packing.types(), sampler, budget::getBufferBytes, host)
                : dealer(sort, job, budget, host)));
  }

  /** Sends each row to the bucket of its range, or of its lane. */
  static Operator dealer(PlanNode.Sort sort, Job job, MemoryBudget budget, Host host) {
    Channel channel = Channel.buckets(sort);
    BiFunction<Integer, Function<Block, int[]>, Operator> shuffle =
        (count, router) ->
            new Shuffle(
                packing(sort).types(),
                count,
                router,
                0,
                budget,
                (packet, bucket) -> host.send(channel, bucket, packet));
    PlanNode.Lanes lanes = sort.lanes();
    if (lanes != null) {
      int place = lanes.number().placeIn(sort.carried());
      return shuffle.apply(
          lanes.count(),
          block -> {
            int[] routes = new int[block.size()];
            Arrays.setAll(routes, row -> (int) block.columns()[place].getLong(row));
            return routes;
          });
    }
    Ranges ranges =
        Broadcasts.digest(
            sort, job, host, Ranges.class, samples -> of(sort, samples, job.tuning()));
    return shuffle.apply(
        ranges.boundCount + 1,
        block ->
            RankOrder.countBelow(
                ranges.bounds, ranges.boundCount, block.columns()[0], block.size()));
  }

  private static Ranges of(PlanNode.Sort sort, Stream<byte[]> packets, Tuning tuning) {
    BlockBuilder all = new BlockBuilder(List.of(sort.rank().type(), INTEGER));
    packets.map(BlockCodec::decode).forEach(all::addAll);
    Vector ranks = all.build().columns()[0];
    Vector weights = all.build().columns()[1];
    double total = IntStream.range(0, all.size()).mapToDouble(weights::getLong).sum();
    double share = total / tuning.bucketsFor(total);
    VectorBuilder bounds = new VectorBuilder(sort.rank().type(), 16);
    double passed = 0;
    for (int sample : RankSort.rowsInOrder(ranks, all.size())) {
      passed += (double) weights.getLong(sample);
      if (passed >= share && share < total) {
        bounds.add(ranks, sample);
        passed = 0;
      }
    }
    return new Ranges(bounds.build(), bounds.size());
  }
}
