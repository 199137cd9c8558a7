package io.mainbeam.beam;

import io.mainbeam.exec.Packet;
import io.mainbeam.exec.WindowPacket;
import io.mainbeam.plan.Windowing;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * Groups {@link WindowPacket}s by their key and window, and gives each group when its window
 * closes.
 */
final class ByWindow
    extends PTransform<
        PCollectionList<KV<Integer, Packet>>, PCollection<KV<byte[], Iterable<byte[]>>>> {
  private static final long serialVersionUID = 1;

  private final Windowing windowing;

  ByWindow(Windowing windowing) {
    this.windowing = windowing;
  }

  @Override
  public PCollection<KV<byte[], Iterable<byte[]>>> expand(
      PCollectionList<KV<Integer, Packet>> parts) {
    Window<KV<byte[], byte[]>> windows =
        Window.into(new PacketWindows(windowing.merges()))
            .triggering(DefaultTrigger.of())
            .withAllowedLateness(Duration.millis(windowing.lateness()));
    PCollectionList<KV<byte[], byte[]>> keyed = PCollectionList.empty(parts.getPipeline());
    for (PCollection<KV<Integer, Packet>> part : parts.getAll()) {
      keyed =
          keyed.and(
              part.apply("Key " + keyed.size(), ParDo.of(new KeyFn()))
                  .setCoder(KvCoder.of(ByteArrayCoder.of(), ByteArrayCoder.of()))
                  .apply(
                      "Window " + keyed.size(),
                      windowing.accumulates()
                          ? windows.accumulatingFiredPanes()
                          : windows.discardingFiredPanes()));
    }
    return (keyed.size() == 1 ? keyed.get(0) : keyed.apply(Flatten.pCollections()))
        .apply(GroupByKey.create());
  }

  private static final class KeyFn extends DoFn<KV<Integer, Packet>, KV<byte[], byte[]>> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(ProcessContext context) {
      byte[] bytes = context.element().getValue().bytes();
      WindowPacket packet = WindowPacket.decodeHeader(bytes);
      context.outputWithTimestamp(
          KV.of(packet.key(), bytes), Instant.ofEpochMilli(packet.end() - 1));
    }

    /** A packet has had the time of whichever element came last. */
    @Override
    @SuppressWarnings("deprecation") // Beam offers no other way to move a timestamp back.
    public Duration getAllowedTimestampSkew() {
      return Duration.millis(Long.MAX_VALUE);
    }
  }
}
