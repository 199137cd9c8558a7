package io.mainbeam.beam;

import io.mainbeam.exec.WindowPacket;
import java.util.Collection;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.MergeOverlappingIntervalWindows;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.transforms.windowing.WindowMappingFn;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Instant;

/** Puts each packet in the window that a stage has worked out for its rows. */
final class PacketWindows extends WindowFn<KV<byte[], byte[]>, IntervalWindow> {
  private static final long serialVersionUID = 1;

  private final boolean merges;

  PacketWindows(boolean merges) {
    this.merges = merges;
  }

  @Override
  public Collection<IntervalWindow> assignWindows(AssignContext context) {
    WindowPacket packet = WindowPacket.decodeHeader(context.element().getValue());
    return List.of(
        new IntervalWindow(
            Instant.ofEpochMilli(packet.start()), Instant.ofEpochMilli(packet.end())));
  }

  @Override
  public void mergeWindows(MergeContext context) throws Exception {
    if (merges) {
      MergeOverlappingIntervalWindows.mergeWindows(context);
    }
  }

  @Override
  public boolean isNonMerging() {
    return !merges;
  }

  @Override
  public boolean assignsToOneWindow() {
    return true;
  }

  @Override
  @SuppressWarnings("deprecation") // Beam still asks.
  public boolean isCompatible(WindowFn<?, ?> other) {
    return other instanceof PacketWindows windows && windows.merges == merges;
  }

  @Override
  public Coder<IntervalWindow> windowCoder() {
    return IntervalWindow.getCoder();
  }

  @Override
  public WindowMappingFn<IntervalWindow> getDefaultWindowMappingFn() {
    throw new UnsupportedOperationException("packets are no side input");
  }
}
