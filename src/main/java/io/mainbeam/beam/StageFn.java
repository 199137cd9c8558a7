package io.mainbeam.beam;

import static io.mainbeam.error.ErrorCode.BAD_STATE;
import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static java.util.Objects.requireNonNull;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.exec.Host;
import io.mainbeam.exec.Job;
import io.mainbeam.exec.Packet;
import io.mainbeam.exec.Publisher;
import io.mainbeam.exec.StageRunner;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** Runs a stage for each bundle. */
final class StageFn<T> extends DoFn<T, KV<Integer, Packet>> {
  private static final long serialVersionUID = 1;

  private final Stage stage;
  private final Job job;
  private final Intake<T> intake;
  private final Map<Integer, PCollectionView<Iterable<KV<Integer, Packet>>>> broadcasts;
  private final SerializableFunction<MainBeamException, RuntimeException> fatal;
  private final boolean isStream;
  private transient @Nullable Worker worker;

  StageFn(
      Stage stage,
      Job job,
      Intake<T> intake,
      Map<Integer, PCollectionView<Iterable<KV<Integer, Packet>>>> broadcasts,
      SerializableFunction<MainBeamException, RuntimeException> fatal) {
    this.stage = stage;
    this.job = job;
    this.intake = intake;
    this.broadcasts = broadcasts;
    this.fatal = fatal;
    isStream = stage.head().isUnbounded();
  }

  static TupleTag<KV<Integer, Packet>> tag(Channel exit) {
    return new TupleTag<>(exit.kind() + "-" + exit.node());
  }

  /** A stream's bundles are short, so it keeps what it has compiled and looked up. */
  @StartBundle
  public void start() {
    worker = isStream ? worker : null;
  }

  @ProcessElement
  public void process(ProcessContext context, BoundedWindow window) {
    // A restart reads only part of such a window again; a later window may still need its result.
    boolean isWritten = intake.isWritten(window);
    if (isWritten
        && stage.exits().stream().noneMatch(exit -> exit.kind() == Channel.Kind.WINDOWS)) {
      return;
    }
    Worker current = worker == null ? new Worker(context) : worker;
    worker = current;
    current.context = context;
    current.finishing = null;
    current.skipsConnectors = isWritten;
    try {
      current.feeder.add(context.element(), context.timestamp().getMillis(), window);
      if (intake.endsWithEachElement()) {
        current.runner.finish();
      }
    } catch (MainBeamException e) {
      throw escalate(e);
    }
  }

  @FinishBundle
  public void finish(FinishBundleContext context) {
    Worker current = worker;
    if (current != null && current.finishing == null && !intake.endsWithEachElement()) {
      current.finishing = context;
      try {
        current.feeder.flush(current);
        current.runner.finish();
      } catch (MainBeamException e) {
        throw escalate(e);
      }
    }
    start();
  }

  /** A restart mends a lost connection, but would meet a bad message again for ever. */
  private RuntimeException escalate(MainBeamException failure) {
    return isStream && (failure.code() == BAD_VALUE || failure.code() == BAD_STATE)
        ? fatal.apply(failure)
        : failure;
  }

  /** Lends a stage whichever of Beam's contexts is current. */
  private final class Worker implements Host {
    private final StageRunner runner;
    private final Intake.Feeder<T> feeder;
    private ProcessContext context;
    private @Nullable FinishBundleContext finishing;
    private boolean skipsConnectors;

    Worker(ProcessContext context) {
      this.context = context;
      runner = new StageRunner(stage, job, this);
      feeder = intake.open(runner, job);
    }

    @Override
    public void send(Channel exit, int bucket, Packet packet) {
      if (skipsConnectors && exit.kind() == Channel.Kind.CONNECTOR) {
        return;
      }
      if (isStream && exit.equals(Channel.PUBLISH)) {
        if (!packet.isSignal()) {
          Publisher.of(stage, job).publish(List.of(packet));
        }
        return;
      }
      KV<Integer, Packet> element =
          KV.of(
              bucket,
              isStream || exit.kind() == Channel.Kind.CONNECTOR
                  ? packet
                  : Parking.park(job.runId(), packet));
      if (finishing == null) {
        context.output(tag(exit), element);
      } else {
        finishing.output(
            tag(exit), element, GlobalWindow.TIMESTAMP_MIN_VALUE, GlobalWindow.INSTANCE);
      }
    }

    @Override
    public Iterable<Packet> broadcast(Channel channel) {
      List<Packet> packets = new ArrayList<>();
      context
          .sideInput(requireNonNull(broadcasts.get(channel.node())))
          .forEach(element -> packets.add(element.getValue()));
      return Parking.fetch(job.runId(), packets);
    }

    @Override
    public void count(String counter, long amount) {
      Metrics.counter(Lowering.METRICS_NAMESPACE, counter).inc(amount);
    }
  }
}
