package io.mainbeam.beam;

import io.mainbeam.exec.InProcess;
import io.mainbeam.exec.Job;
import io.mainbeam.exec.Packet;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.plan.Stage;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;

/**
 * Runs a job's {@link io.mainbeam.exec.CommitTask}. Its one element holds all that the distributed
 * stages sent to the task's channels; its outputs are the rows for delegated sinks.
 */
final class CommitTaskFn extends DoFn<KV<Integer, Iterable<Packet>>, KV<Integer, Packet>> {
  private static final long serialVersionUID = 1;
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final List<PlanNode> roots;
  private final Job job;
  private final List<Channel> inputs;
  private final List<Channel> exits;

  CommitTaskFn(Plan plan, Job job, List<Channel> inputs, List<Channel> exits) {
    roots = List.copyOf(plan.roots());
    this.job = job;
    this.inputs = inputs;
    this.exits = exits;
  }

  /** Addresses a packet to the task, behind its key and the index of its channel in the inputs. */
  static KV<Integer, Packet> wrapPacket(int inputIndex, KV<Integer, Packet> element) {
    Packet packet = element.getValue();
    ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + packet.bytes().length);
    bytes.putInt(inputIndex).putInt(element.getKey()).put(packet.bytes());
    return KV.of(0, new Packet(packet.tag(), bytes.array()));
  }

  /** A stage that only sends the rows of a delegated read to that read's connector channel. */
  static Stage createForwardingStage(PlanNode.Read read) {
    // The task counts the rows under the read's own id.
    Label label = new Label(-1 - read.id(), read.label().place());
    PlanNode allColumns =
        new PlanNode.Read(label, read.source(), read.available(), read.available());
    Sink.Delegated sink = () -> "the commit task";
    PlanNode write = new PlanNode.Write(read.label(), allColumns, read.available(), sink, false);
    return new Stage(allColumns, null, List.of(new Edge(write, 0)));
  }

  @ProcessElement
  public void process(ProcessContext context) {
    try (InProcess task =
        new InProcess(
            new Plan(roots, List.of()), job, stage -> Runtime.getRuntime().availableProcessors())) {
      for (Packet wrapped : context.element().getValue()) {
        if (!wrapped.isSignal()) {
          deliverPacket(wrapped, task);
        }
      }
      task.runCommitTask();
      for (Channel exit : exits) {
        task.broadcast(exit).forEach(packet -> context.output(StageFn.tag(exit), KV.of(0, packet)));
      }
      task.counters()
          .forEach((name, amount) -> Metrics.counter(Lowering.METRICS_NAMESPACE, name).inc(amount));
    }
  }

  private void deliverPacket(Packet wrapped, InProcess task) {
    ByteBuffer header = ByteBuffer.wrap(wrapped.bytes());
    Channel channel = inputs.get(header.getInt());
    Packet packet =
        new Packet(
            wrapped.tag(), Arrays.copyOfRange(wrapped.bytes(), HEADER_BYTES, header.capacity()));
    task.send(
        channel,
        header.getInt(),
        channel.kind() == Channel.Kind.CONNECTOR
            ? packet
            : Parking.fetch(job.runId(), List.of(packet)).iterator().next());
  }
}
