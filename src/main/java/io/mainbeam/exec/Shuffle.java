package io.mainbeam.exec;

import io.mainbeam.expr.Column;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Edge;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockBuilder;
import io.mainbeam.value.BlockCodec;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends rows, in blocks, to the buckets that a router names. */
final class Shuffle implements Operator {
  private static final int BLOCKS_IN_A_PACKET = 2;

  /** With more, the room of emptied buckets could pass the limit on memory. */
  private static final int MOST_BUCKETS_KEPT = 64;

  private final int tag;
  private final List<ValueType> types;
  private final Function<Block, int[]> router;
  private final MemoryBudget budget;
  private final ObjIntConsumer<Packet> post;
  private final @Nullable BlockBuilder[] buckets;
  private long heldBytes;
  private boolean sawRows;

  /** {@code post} takes each packet, with its bucket. */
  Shuffle(
      List<ValueType> types,
      int bucketCount,
      Function<Block, int[]> router,
      int tag,
      MemoryBudget budget,
      ObjIntConsumer<Packet> post) {
    this.tag = tag;
    this.router = router;
    this.budget = budget;
    this.post = post;
    this.types = types;
    buckets = new BlockBuilder[bucketCount];
  }

  /** Takes the rows on an edge, whose first columns are the keys. */
  static Shuffle byKeys(
      Edge edge, List<Column> columns, int keyCount, Job job, MemoryBudget budget, Host host) {
    int count = job.bucketsOf(edge.to());
    Channel channel = edge.channels().get(0);
    return new Shuffle(
        Column.types(columns),
        count,
        byHash(keyCount, count, hash -> hash),
        edge.input(),
        budget,
        (packet, bucket) -> host.send(channel, bucket, packet));
  }

  /**
   * Routes by the hash of the first columns. Rows that came one way need it stirred to go several.
   */
  static Function<Block, int[]> byHash(int keyCount, int bucketCount, LongUnaryOperator stir) {
    int[] keys = IntStream.range(0, keyCount).toArray();
    return block -> {
      long[] hashes = Vector.hash(block.project(keys).columns(), block.size());
      int[] routes = new int[hashes.length];
      for (int row = 0; row < routes.length; row++) {
        // The low half of the hash: tables use the high half.
        routes[row] = (int) (((stir.applyAsLong(hashes[row]) & 0xFFFFFFFFL) * bucketCount) >>> 32);
      }
      return routes;
    };
  }

  @Override
  public void accept(Block block) {
    sawRows = true;
    if (buckets.length == 1) {
      send(0, block);
      return;
    }
    int[] routes = router.apply(block);
    int[] ends = new int[buckets.length + 1];
    for (int route : routes) {
      ends[route + 1]++;
    }
    for (int bucket = 1; bucket < ends.length; bucket++) {
      ends[bucket] += ends[bucket - 1];
    }
    int[] rows = new int[routes.length];
    for (int row = 0; row < rows.length; row++) {
      rows[ends[routes[row]]++] = row;
    }
    for (int bucket = 0, start = 0; bucket < buckets.length; bucket++) {
      if (ends[bucket] > start) {
        add(bucket, block, rows, start, ends[bucket]);
        start = ends[bucket];
      }
    }
    if (heldBytes > budget.getBufferBytes()) {
      flushAll();
    }
  }

  @Override
  public void finish() {
    flushAll();
    post.accept(Packet.signal(sawRows ? Packet.SAW_ROWS : Packet.SAW_NO_ROWS), 0);
  }

  private void add(int bucket, Block block, int[] rows, int from, int to) {
    if (to - from >= budget.getBlockRows() / 2) {
      send(bucket, block.gather(Arrays.copyOfRange(rows, from, to), to - from));
      return;
    }
    BlockBuilder held = buckets[bucket];
    if (held == null) {
      held = new BlockBuilder(types);
      buckets[bucket] = held;
    }
    heldBytes -= held.sizeInBytes();
    held.add(block, rows, from, to);
    heldBytes += held.sizeInBytes();
    if (held.size() >= BLOCKS_IN_A_PACKET * budget.getBlockRows() || held.isFull()) {
      flush(
          bucket,
          buckets.length <= MOST_BUCKETS_KEPT
              && buckets.length * held.sizeInBytes() <= budget.getBufferBytes());
    }
  }

  private void flushAll() {
    for (int bucket = 0; bucket < buckets.length; bucket++) {
      flush(bucket, false);
    }
  }

  private void flush(int bucket, boolean keepsRoom) {
    BlockBuilder held = buckets[bucket];
    if (held != null && held.size() > 0) {
      heldBytes -= held.sizeInBytes();
      send(bucket, held.build());
      held.clear();
      buckets[bucket] = keepsRoom ? held : null;
    }
  }

  private void send(int bucket, Block block) {
    post.accept(new Packet(tag, BlockCodec.encode(block)), bucket);
  }
}
