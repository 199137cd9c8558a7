package io.mainbeam.beam;

import io.mainbeam.exec.Packet;
import io.mainbeam.plan.Label;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockCodec;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;

/** Turns blocks into the elements that a connector writes. */
final class EncodeFn<T> extends DoFn<KV<Integer, Packet>, T> {
  private static final long serialVersionUID = 1;

  private final BeamSink<T> sink;
  private final Label label;

  EncodeFn(BeamSink<T> sink, Label label) {
    this.sink = sink;
    this.label = label;
  }

  @ProcessElement
  public void process(ProcessContext context) {
    Block block = BlockCodec.decode(context.element().getValue().bytes());
    label.blame(() -> {
      for (int row = 0; row < block.size(); row++) {
        context.output(sink.encode(block.columns(), row));
      }
    });
  }
}
