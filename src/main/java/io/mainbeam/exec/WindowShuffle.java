package io.mainbeam.exec;

import static io.mainbeam.error.ErrorCode.BAD_STATE;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Tuning;
import io.mainbeam.plan.Windowing;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockBuilder;
import io.mainbeam.value.BlockCodec;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.SortKeys;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends a stream's rows to their window and bucket. The keys come first, and end with the window's
 * start and end.
 */
final class WindowShuffle implements Operator {
  /** Stored state depends on this number, and on the hash. */
  private static final int BUCKETS = 128;

  private static final int BLOCKS_HELD = 32;

  private record Span(long start, long end) {}

  private final Edge edge;
  private final List<ValueType> types;
  private final int[] ownKeys;
  private final int layout;
  private final boolean merges;
  private final int mostRows;
  private final Host host;
  private final Map<Span, @Nullable BlockBuilder[]> held = new LinkedHashMap<>();
  private int heldRows;

  WindowShuffle(Edge edge, List<Column> columns, int keyCount, Tuning tuning, Host host) {
    this.edge = edge;
    this.host = host;
    types = Column.types(columns);
    ownKeys = IntStream.range(0, keyCount - 2).toArray();
    layout = layoutOf(edge.to());
    merges = Windowing.of(edge.from()).merges();
    mostRows = BLOCKS_HELD * tuning.blockRows();
  }

  /** The packets of one window, which all get its bounds: those of a session are known only now. */
  static Iterable<Packet> arrive(
      PlanNode node, long start, long end, Iterable<WindowPacket> packets) {
    int expected = layoutOf(node);
    int keyCount = node.windowKeys().size();
    return Iterables.transform(
        packets,
        packet -> {
          if (packet.layout() != expected) {
            throw new MainBeamException(
                    BAD_STATE,
                    "the restored state holds other fields than this transform now needs")
                .withFix(
                    "restore the pipeline as it was and stop it with --drain, then start the new"
                        + " one without that state");
          }
          if (packet.start() == start && packet.end() == end) {
            return packet.rows();
          }
          Block rows = BlockCodec.decode(packet.rows().bytes());
          rows.columns()[keyCount - 2] =
              Vector.ofLongs(LongStream.generate(() -> start).limit(rows.size()).toArray());
          rows.columns()[keyCount - 1] =
              Vector.ofLongs(LongStream.generate(() -> end).limit(rows.size()).toArray());
          return new Packet(packet.rows().tag(), BlockCodec.encode(rows));
        });
  }

  @Override
  public void accept(Block block) {
    Vector starts = block.columns()[ownKeys.length];
    Vector ends = block.columns()[ownKeys.length + 1];
    long[] hashes = Vector.hash(block.project(ownKeys).columns(), block.size());
    for (int row = 0; row < block.size(); row++) {
      Span window = new Span(starts.getLong(row), ends.getLong(row));
      if (merges) {
        send(window, wholeKey(block, row), block.slice(row, row + 1));
      } else {
        hold(window, (int) (hashes[row] & (BUCKETS - 1))).add(block.columns(), row);
      }
    }
    heldRows += block.size();
    if (heldRows > mostRows) {
      finish();
    }
  }

  @Override
  public void finish() {
    held.forEach((window, buckets) -> {
      for (int bucket = 0; bucket < BUCKETS; bucket++) {
        BlockBuilder rows = buckets[bucket];
        if (rows != null) {
          send(window, new byte[] {(byte) bucket}, rows.build());
        }
      }
    });
    held.clear();
    heldRows = 0;
  }

  private BlockBuilder hold(Span window, int bucket) {
    @Nullable BlockBuilder[] buckets =
        held.computeIfAbsent(window, absent -> new BlockBuilder[BUCKETS]);
    BlockBuilder rows = buckets[bucket];
    if (rows == null) {
      rows = new BlockBuilder(types);
      buckets[bucket] = rows;
    }
    return rows;
  }

  /** Each key has sessions of its own, so a bucket will not do. */
  private byte[] wholeKey(Block block, int row) {
    ByteSink key = new ByteSink(16);
    for (int place : ownKeys) {
      SortKeys.write(types.get(place), block.columns()[place], row, key);
    }
    return key.toArray();
  }

  private void send(Span window, byte[] key, Block rows) {
    Packet packet = new Packet(edge.input(), BlockCodec.encode(rows));
    host.send(
        edge.channels().get(0),
        0,
        new Packet(
            0, new WindowPacket(layout, window.start(), window.end(), key, packet).encode()));
  }

  /** Leaves out the columns' ids, which change with any edit to the pipeline. */
  private static int layoutOf(PlanNode node) {
    List<Column> columns =
        node instanceof PlanNode.Join join
            ? Stream.concat(join.left().carried().stream(), join.right().carried().stream())
                .toList()
            : node instanceof PlanNode.Gather gather
                ? gather.carried()
                : ((PlanNode.Aggregate) node).read();
    Stream<String> reducers =
        node instanceof PlanNode.Aggregate aggregate
            ? aggregate.reductions().stream().map(reduction -> reduction.reducer().name())
            : Stream.empty();
    return Stream.concat(
            columns.stream().map(column -> column.name() + " " + column.type()), reducers)
        .collect(joining(","))
        .hashCode();
  }
}
