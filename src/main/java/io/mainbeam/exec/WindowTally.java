package io.mainbeam.exec;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Clock;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.Windowing;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.util.HashMap;
import java.util.Map;

/**
 * Counts the rows that go to each window. An engine drops a late packet unseen; its tally, which is
 * allowed to be much later, says how many rows that was.
 */
public final class WindowTally implements Operator {
  private static final int SECOND = 1000;

  private final Edge edge;
  private final int endPlace;
  private final Host host;
  private final Operator next;
  private final Map<Long, long[]> rowsByEnd = new HashMap<>();

  WindowTally(Edge edge, Host host, Operator next) {
    this.edge = edge;
    this.host = host;
    this.next = next;
    endPlace = requireNonNull(Clock.of(edge.from()).end()).placeIn(edge.from().outputs());
  }

  public static long rowsIn(WindowPacket tally) {
    return Longs.fromByteArray(tally.rows().bytes());
  }

  @Override
  public void accept(Block block) {
    Vector ends = block.columns()[endPlace];
    for (int from = 0, to = 1; to <= block.size(); to++) {
      if (to == block.size() || ends.getLong(to) != ends.getLong(from)) {
        // Only a session ends within a second, and each moment need not have a tally of its own.
        long end = -Math.floorDiv(-ends.getLong(from), SECOND) * SECOND;
        rowsByEnd.computeIfAbsent(end, absent -> new long[1])[0] += to - from;
        from = to;
      }
    }
    next.accept(block);
  }

  @Override
  public void finish() {
    next.finish();
    long lateness = Windowing.of(edge.from()).lateness();
    rowsByEnd.forEach((end, rows) ->
        host.send(
            Channel.tallies(edge.to()),
            0,
            new Packet(
                0,
                new WindowPacket(
                        0,
                        end + lateness - 1,
                        end + lateness,
                        new byte[0],
                        new Packet(0, Longs.toByteArray(rows[0])))
                    .encode())));
    rowsByEnd.clear();
  }
}
