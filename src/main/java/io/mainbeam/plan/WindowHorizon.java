package io.mainbeam.plan;

import com.google.common.collect.Lists;
import io.mainbeam.expr.Call;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Bounds how long a stream's windows hold a message, in the source's event time. It treats all the
 * windows of a plan as one chain, which can only overestimate that time.
 *
 * @param windowings in the order of the plan
 * @param leadMillis how far the time that a transform sets may be ahead of its message's
 */
public record WindowHorizon(List<Windowing> windowings, long leadMillis) implements Serializable {
  private static final long MAX_LEAD_MILLIS = Duration.ofMinutes(5).toMillis();

  public static WindowHorizon of(Plan stream) {
    List<Windowing> windowings = new ArrayList<>();
    long leadMillis = 0;
    for (PlanNode.Compute compute : stream.nodesOf(PlanNode.Compute.class)) {
      for (PlanNode.Assignment assignment : compute.assignments()) {
        if (compute.isUnbounded() && assignment.value() instanceof Call call) {
          if (call.function() instanceof Windowing windowing && windowing.cuts()) {
            windowings.add(windowing);
          } else if (Clock.isTimeSetBy(call)) {
            leadMillis = MAX_LEAD_MILLIS;
          }
        }
      }
    }
    return new WindowHorizon(List.copyOf(windowings), windowings.isEmpty() ? 0 : leadMillis);
  }

  /** A session stays open for as long as its key has new rows. */
  public boolean isBounded() {
    return windowings.stream().noneMatch(Windowing::merges);
  }

  /** The watermark at which every window that depends on a message of this time has expired. */
  public long getReleaseTime(long messageTime) {
    long time = messageTime + leadMillis;
    for (Windowing windowing : windowings) {
      time = floor(time, windowing) + windowing.size() + windowing.lateness() - 1;
    }
    return time + 1;
  }

  /** The earliest message time whose release time is after the watermark. */
  public long getEarliestHeldTime(long watermark) {
    long time = watermark;
    for (Windowing windowing : Lists.reverse(windowings)) {
      time = floor(time - windowing.size() - windowing.lateness(), windowing) + windowing.every();
    }
    return time - leadMillis;
  }

  private static long floor(long time, Windowing windowing) {
    return time - Math.floorMod(time, windowing.every());
  }
}
