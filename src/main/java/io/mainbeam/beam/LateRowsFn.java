package io.mainbeam.beam;

import io.mainbeam.exec.Counters;
import io.mainbeam.exec.WindowPacket;
import io.mainbeam.exec.WindowTally;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.Windowing;
import java.util.concurrent.TimeUnit;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts and logs the rows whose {@link WindowTally} came after their window had gone. */
final class LateRowsFn extends DoFn<KV<byte[], Iterable<byte[]>>, Void> {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(LateRowsFn.class);

  /**
   * Each tally leaves a little state for this many windows; a row that is later still is not
   * counted.
   */
  private static final long WINDOWS_REMEMBERED = 100_000;

  private static final long LONGEST_MEMORY = TimeUnit.DAYS.toMillis(36_500);

  private final Label label;

  LateRowsFn(Label label) {
    this.label = label;
  }

  static Windowing forTallies(Windowing rows) {
    long step = rows.merges() ? TimeUnit.SECONDS.toMillis(1) : rows.every();
    return new Windowing(
        Windowing.Kind.FIXED, 1, 1, Math.min(LONGEST_MEMORY, WINDOWS_REMEMBERED * step), false);
  }

  @ProcessElement
  public void process(ProcessContext context) {
    if (context.pane().getTiming() == PaneInfo.Timing.LATE) {
      for (byte[] tally : context.element().getValue()) {
        long rows = WindowTally.rowsIn(WindowPacket.decode(tally));
        Metrics.counter(Lowering.METRICS_NAMESPACE, Counters.lateRowsOf(label.id())).inc(rows);
        LOG.warn(
            "{}: {} late rows dropped; their window closed for good at {}",
            label,
            rows,
            context.timestamp().plus(Duration.millis(1)));
      }
    }
  }
}
