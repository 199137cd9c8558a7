package io.mainbeam.beam;

import static java.util.Objects.requireNonNull;

import io.mainbeam.exec.CommitTask;
import io.mainbeam.exec.Job;
import io.mainbeam.exec.Packet;
import io.mainbeam.exec.Publisher;
import io.mainbeam.expr.Column;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Source;
import io.mainbeam.plan.Stage;
import io.mainbeam.plan.Ticks;
import io.mainbeam.plan.Windowing;
import io.mainbeam.value.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.util.construction.SplittableParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.joda.time.Duration;

/** Builds a Beam pipeline with one step for each stage, and one that publishes. */
public final class Lowering {
  static final String METRICS_NAMESPACE = "mainbeam";
  private static final Coder<KV<Integer, Packet>> CODER =
      KvCoder.of(VarIntCoder.of(), new PacketCoder());

  private final Pipeline pipeline;
  private final Job job;
  private final Surroundings surroundings;
  private final Map<Channel, List<PCollection<KV<Integer, Packet>>>> sent = new HashMap<>();
  private final Map<Integer, PCollectionView<Iterable<KV<Integer, Packet>>>> views =
      new HashMap<>();
  private final Set<String> names = new HashSet<>();

  private final OffsetCommits offsetCommits;

  private Lowering(Job job, Surroundings surroundings, Plan stream) {
    offsetCommits = new OffsetCommits(stream, surroundings);
    this.job = job;
    this.surroundings = surroundings;
    pipeline = Pipeline.create(surroundings.options());
  }

  public static Pipeline lower(Plan plan, Job job, Surroundings surroundings) {
    Map<Boolean, List<PlanNode>> byEndlessness =
        plan.roots().stream().collect(Collectors.partitioningBy(PlanNode::isUnbounded));
    Plan batch = new Plan(requireNonNull(byEndlessness.get(false)), List.of());
    Plan stream = new Plan(requireNonNull(byEndlessness.get(true)), List.of());
    Lowering lowering = new Lowering(job, surroundings, stream);
    if (!plan.isUnbounded() || !batch.nodesOf(PlanNode.Write.class).isEmpty()) {
      lowering.addBatch(batch);
    }
    // A stream's workers compute its bounded lookups themselves.
    Stage.inOrder(stream).orElseThrow().stream()
        .filter(stage -> stage.head().isUnbounded())
        .forEach(lowering::add);
    for (PlanNode.Write write : plan.nodesOf(PlanNode.Write.class)) {
      if (write.sink() instanceof BeamSink<?> sink) {
        write.label().blame(() -> lowering.write(write, sink));
      }
    }
    lowering.offsetCommits.addTo(lowering.pipeline, lowering::parts);
    return lowering.pipeline;
  }

  /** What the stages have counted so far, by the names in {@link Counters}. */
  public static Map<String, Long> counters(MetricResults metrics) {
    Map<String, Long> totals = new TreeMap<>();
    for (MetricResult<Long> counter : metrics.allMetrics().getCounters()) {
      if (counter.getName().getNamespace().equals(METRICS_NAMESPACE)) {
        totals.merge(
            counter.getName().getName(),
            counter.hasCommitted() ? counter.getCommitted() : counter.getAttempted(),
            Long::sum);
      }
    }
    return totals;
  }

  private void addBatch(Plan batch) {
    CommitTask.Stages stages = CommitTask.Stages.of(batch);
    stages.distributed().forEach(this::add);
    if (stages.inCommitTask().isEmpty()) {
      grouped(Channel.PUBLISH, "Publish")
          .apply(unique("Publish"), ParDo.of(new PublishFn(Publisher.of(batch, job))));
    } else {
      addCommitTask(batch, stages.inCommitTask());
    }
  }

  private void addCommitTask(Plan batch, List<Stage> stages) {
    for (Stage stage : stages) {
      if (stage.head() instanceof PlanNode.Read read && read.isDelegated()) {
        add(CommitTaskFn.createForwardingStage(read));
      }
    }
    List<Channel> inputs =
        Stream.concat(
                Stream.of(Channel.PUBLISH),
                stages.stream().flatMap(stage -> CommitTask.Stages.inputsOf(stage).stream()))
            .distinct()
            .filter(sent::containsKey)
            .toList();
    List<Channel> exits =
        stages.stream()
            .flatMap(stage -> stage.exits().stream())
            .filter(exit -> exit.kind() == Channel.Kind.CONNECTOR)
            .distinct()
            .toList();
    MapElements<?, KV<Integer, Packet>> toPacket =
        MapElements.into(CODER.getEncodedTypeDescriptor());
    // The signal makes the task run even if no stage is distributed.
    PCollectionList<KV<Integer, Packet>> packets =
        PCollectionList.of(
            pipeline
                .apply(unique("Start the commit task"), Impulse.create())
                .apply(
                    unique("Signal"),
                    toPacket.via((byte[] empty) -> KV.of(0, new Packet(0, empty))))
                .setCoder(CODER));
    for (Channel input : inputs) {
      int index = inputs.indexOf(input);
      packets =
          packets.and(
              gathered(input, "Publish")
                  .apply(
                      unique("Address to the commit task"),
                      toPacket.via(
                          (KV<Integer, Packet> packet) -> CommitTaskFn.wrapPacket(index, packet)))
                  .setCoder(CODER));
    }
    PCollectionTuple outputs =
        packets
            .apply(unique("Gather for Publish"), Flatten.pCollections())
            .apply(unique("Shuffle for Publish"), GroupByKey.create())
            .apply(
                unique("Publish"),
                ParDo.of(new CommitTaskFn(batch, job, inputs, exits))
                    .withOutputTags(
                        StageFn.tag(Channel.PUBLISH),
                        TupleTagList.of(exits.stream().<TupleTag<?>>map(StageFn::tag).toList())));
    outputs.get(StageFn.tag(Channel.PUBLISH)).setCoder(CODER);
    for (Channel exit : exits) {
      sent.computeIfAbsent(exit, id -> new ArrayList<>())
          .add(outputs.get(StageFn.tag(exit)).setCoder(CODER));
    }
  }

  private void add(Stage stage) {
    String name = stage.head().label().place().transform();
    PlanNode head = stage.head();
    if (head instanceof PlanNode.Read read && read.isDelegated()) {
      Source source = read.source() instanceof Ticks ticks ? new TickSource(ticks) : read.source();
      read.label().blame(() -> read(stage, (BeamSource<?>) source, Column.types(read.available())));
    } else if (head instanceof PlanNode.Read read) {
      run(
          stage,
          Intake.ofSplits(),
          pipeline.apply(unique("Split " + name), splitsOf(read.source())));
    } else if (head.isUnbounded()) {
      Windowing windowing = Windowing.of(head.inputs().get(0));
      parts(Channel.tallies(head))
          .apply(unique("Tally for " + name), new ByWindow(LateRowsFn.forTallies(windowing)))
          .apply(unique("Late rows of " + name), ParDo.of(new LateRowsFn(head.label())));
      run(
          stage,
          new Intake.OfWindows(offsetCommits.getLastWrittenEnd(windowing)),
          parts(Channel.windows(head))
              .apply(
                  unique("Windows for " + name),
                  new ByWindow(
                      head instanceof PlanNode.Gather gather && gather.isForWriting()
                          ? windowing.discarding()
                          : windowing)));
    } else if (stage.readsSegments()) {
      run(stage, Intake.ofSegments(), gathered(Channel.segments(head), name));
    } else {
      run(stage, Intake.ofBuckets(), grouped(Channel.buckets(head), name));
    }
  }

  /**
   * Only Dataflow runs the composite read. The other runners put this primitive in its place, which
   * takes a while.
   */
  private PTransform<PBegin, PCollection<KV<Integer, Source.Split>>> splitsOf(Source source) {
    Read.Bounded<KV<Integer, Source.Split>> read = Read.from(SplitSource.of(source, job.tuning()));
    return surroundings.isDataflow() ? read : new SplittableParDo.PrimitiveBoundedRead<>(read);
  }

  private <T> void read(Stage stage, BeamSource<T> source, List<ValueType> types) {
    String name = unique("Read " + stage.head().label().place().transform());
    Intake<T> intake =
        offsetCommits.track(stage.head(), source, ElementFeeder.intake(source, types));
    List<PCollection<T>> inputs = source.read(pipeline.begin(), name, surroundings.listener());
    run(stage, intake, inputs.get(0));
    // These names must not take those of later steps, under which savepoints hold state.
    inputs.stream().skip(1).forEach(input -> run(stage, intake, input, name + ", added"));
  }

  private <T> void write(PlanNode.Write write, BeamSink<T> sink) {
    String name = write.label().place().transform();
    sink.write(
        gathered(Channel.connector(write), name)
            .apply(unique("Encode for " + name), ParDo.of(new EncodeFn<>(sink, write.label())))
            .setCoder(sink.coder()),
        unique(name),
        surroundings.listener());
  }

  private <T> void run(Stage stage, Intake<T> intake, PCollection<T> input) {
    run(stage, intake, input, stage.head().label().place().transform());
  }

  private <T> void run(Stage stage, Intake<T> intake, PCollection<T> input, String name) {
    List<Channel> exits =
        Stream.concat(stage.exits().stream(), intake.getExits().stream()).toList();
    Map<Integer, PCollectionView<Iterable<KV<Integer, Packet>>>> broadcasts = new HashMap<>();
    for (PlanNode reader :
        stage.head().isUnbounded() ? List.<PlanNode>of() : stage.broadcastReaders()) {
      String readerName = reader.label().place().transform();
      broadcasts.put(
          reader.id(),
          views.computeIfAbsent(
              reader.id(),
              id ->
                  gathered(Channel.broadcast(reader), readerName)
                      .apply(unique("Broadcast for " + readerName), View.asIterable())));
    }
    TupleTagList others =
        TupleTagList.of(exits.stream().skip(1).<TupleTag<?>>map(StageFn::tag).toList());
    PCollectionTuple outputs =
        input.apply(
            unique(name),
            ParDo.of(new StageFn<>(stage, job, intake, broadcasts, surroundings.fatal()))
                .withSideInputs(broadcasts.values())
                .withOutputTags(StageFn.tag(exits.get(0)), others));
    for (Channel exit : exits) {
      PCollection<KV<Integer, Packet>> packets = outputs.get(StageFn.tag(exit)).setCoder(CODER);
      if (exit.kind() == Channel.Kind.CONNECTOR && intake.endsWithEachElement()) {
        packets =
            packets.apply(
                unique("After the windows of " + name),
                Window.<KV<Integer, Packet>>into(new GlobalWindows())
                    .triggering(DefaultTrigger.of())
                    .withAllowedLateness(Duration.ZERO)
                    .discardingFiredPanes());
      }
      sent.computeIfAbsent(exit, id -> new ArrayList<>()).add(packets);
    }
  }

  private PCollection<KV<Integer, Iterable<Packet>>> grouped(Channel exit, String name) {
    return gathered(exit, name).apply(unique("Shuffle for " + name), GroupByKey.create());
  }

  private PCollection<KV<Integer, Packet>> gathered(Channel exit, String name) {
    PCollectionList<KV<Integer, Packet>> parts = parts(exit);
    return parts.size() == 1
        ? parts.get(0)
        : parts.apply(unique("Gather for " + name), Flatten.pCollections());
  }

  private PCollectionList<KV<Integer, Packet>> parts(Channel exit) {
    return PCollectionList.of(requireNonNull(sent.get(exit)));
  }

  // Beam reads a slash in a name as nesting.
  private String unique(String wanted) {
    String plain = wanted.replace('/', '-');
    String name = plain;
    for (int count = 2; !names.add(name); count++) {
      name = plain + " " + count;
    }
    return name;
  }

  private static final class PublishFn extends DoFn<KV<Integer, Iterable<Packet>>, Void> {
    private static final long serialVersionUID = 1;
    private final Publisher publisher;

    PublishFn(Publisher publisher) {
      this.publisher = publisher;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      publisher.publish(Parking.fetch(publisher.runId(), context.element().getValue()));
    }
  }
}
