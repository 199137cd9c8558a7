package io.mainbeam.beam;

import com.google.common.primitives.Longs;
import io.mainbeam.exec.WindowPacket;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.WindowHorizon;
import java.util.HashMap;
import java.util.Map;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;

/** Commits the positions of {@link OffsetTracker}, once for each bundle. */
final class CommitOffsetsFn extends DoFn<KV<byte[], Iterable<byte[]>>, Void> {
  private static final long serialVersionUID = 1;

  private final OffsetStore store;
  private final WindowHorizon horizon;
  private final Label label;
  private final Map<Long, Long> lastPositions = new HashMap<>();
  private long watermark = Long.MIN_VALUE;

  CommitOffsetsFn(OffsetStore store, WindowHorizon horizon, Label label) {
    this.store = store;
    this.horizon = horizon;
    this.label = label;
  }

  @ProcessElement
  public void process(ProcessContext context) {
    for (byte[] bytes : context.element().getValue()) {
      WindowPacket marker = WindowPacket.decode(bytes);
      long position = Longs.fromByteArray(marker.rows().bytes());
      lastPositions.merge(store.getPartitionId(position), position, Math::max);
      watermark = Math.max(watermark, marker.end());
    }
  }

  @FinishBundle
  public void commit() {
    if (!lastPositions.isEmpty()) {
      label.blame(() ->
          store.commit(lastPositions.values(), horizon.getEarliestHeldTime(watermark), watermark));
      lastPositions.clear();
    }
  }
}
