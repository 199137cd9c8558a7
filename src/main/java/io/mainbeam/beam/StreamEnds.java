package io.mainbeam.beam;

import io.mainbeam.exec.Packet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Finds the unbounded collections that nothing reads, those inside Beam's sinks included. Once the
 * watermarks of all of them have passed a time, the output up to that time is written.
 */
final class StreamEnds extends Pipeline.PipelineVisitor.Defaults {
  private final Set<PCollection<?>> unread = new LinkedHashSet<>();
  private final boolean entersSinks;

  private StreamEnds(boolean entersSinks) {
    this.entersSinks = entersSinks;
  }

  /** Passes on only the watermark. */
  static final class DiscardFn extends DoFn<Object, KV<Integer, Packet>> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process() {}
  }

  /** Where the runner replaces a sink with its own, {@code entersSinks} must be false. */
  static List<PCollection<?>> find(Pipeline pipeline, boolean entersSinks) {
    StreamEnds ends = new StreamEnds(entersSinks);
    pipeline.traverseTopologically(ends);
    return ends.unread.stream()
        .filter(end -> end.isBounded() == PCollection.IsBounded.UNBOUNDED)
        .toList();
  }

  @Override
  public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
    return entersSinks || node.isRootNode() || !node.getOutputs().isEmpty()
        ? CompositeBehavior.ENTER_TRANSFORM
        : CompositeBehavior.DO_NOT_ENTER_TRANSFORM;
  }

  @Override
  public void visitPrimitiveTransform(TransformHierarchy.Node node) {
    node.getInputs().values().forEach(unread::remove);
    unread.addAll(node.getOutputs().values());
  }
}
