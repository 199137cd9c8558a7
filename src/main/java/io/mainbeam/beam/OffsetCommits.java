package io.mainbeam.beam;

import io.mainbeam.exec.Packet;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.WindowHorizon;
import io.mainbeam.plan.Windowing;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/**
 * Commits a source's offsets only once their rows are written. The positions wait in windows of
 * their own, which also take the watermark of every sink, so they close after the rows' windows.
 */
final class OffsetCommits {
  private static final Windowing MARKER_WINDOWS =
      new Windowing(Windowing.Kind.FIXED, 1, 1, 0, false);

  private final WindowHorizon horizon;
  private final Surroundings surroundings;
  private final Map<Integer, Committer> committers = new LinkedHashMap<>();
  private long committedWatermark = Long.MIN_VALUE;

  private record Committer(PlanNode read, OffsetStore store) {}

  OffsetCommits(Plan stream, Surroundings surroundings) {
    this.surroundings = surroundings;
    horizon = WindowHorizon.of(stream);
    for (PlanNode.Read read : stream.nodesOf(PlanNode.Read.class)) {
      if (read.source() instanceof BeamSource<?> source) {
        source
            .getOffsetStore()
            .ifPresent(store -> read.label().blame(() -> initialize(read, store)));
      }
    }
    if (skipsWrittenWindows() && !horizon.windowings().isEmpty()) {
      surroundings
          .listener()
          .accept(
              "An earlier run has written the windows that closed by "
                  + Instant.ofEpochMilli(committedWatermark));
    }
  }

  /** The end of the last of these windows that an earlier run has written. */
  long getLastWrittenEnd(Windowing windowing) {
    return skipsWrittenWindows() ? committedWatermark - windowing.lateness() : Long.MIN_VALUE;
  }

  <T> Intake<T> track(PlanNode read, BeamSource<T> source, Intake<T> intake) {
    Committer committer = committers.get(read.id());
    return committer == null
        ? intake
        : new OffsetTracker<>(intake, source, committer.store(), horizon, Channel.offsets(read));
  }

  /** Call it last, when the pipeline has all its sinks. */
  void addTo(Pipeline pipeline, Function<Channel, PCollectionList<KV<Integer, Packet>>> getParts) {
    if (committers.isEmpty()) {
      return;
    }
    List<PCollection<?>> ends = StreamEnds.find(pipeline, !surroundings.isDataflow());
    for (Committer committer : committers.values()) {
      String name = "offsets of " + committer.read().label().place().transform().replace('/', '-');
      PCollectionList<KV<Integer, Packet>> inputs =
          getParts.apply(Channel.offsets(committer.read()));
      List<PCollection<KV<Integer, Packet>>> markers = inputs.getAll();
      for (PCollection<?> end : ends) {
        if (!markers.contains(end)) {
          inputs =
              inputs.and(
                  end.apply(
                          "Watermark %s for the %s".formatted(inputs.size(), name),
                          ParDo.of(new StreamEnds.DiscardFn()))
                      .setCoder(markers.get(0).getCoder()));
        }
      }
      inputs
          .apply("Hold the " + name, new ByWindow(MARKER_WINDOWS))
          .apply(
              "Commit the " + name,
              ParDo.of(new CommitOffsetsFn(committer.store(), horizon, committer.read().label())));
    }
  }

  private void initialize(PlanNode read, OffsetStore store) {
    committedWatermark = Math.max(committedWatermark, store.initialize());
    if (horizon.isBounded()) {
      committers.put(read.id(), new Committer(read, store));
    } else {
      surroundings
          .listener()
          .accept(
              "A session window can hold a message for ever, so the committed offsets stay where"
                  + " this job starts");
    }
  }

  /** A savepoint holds its windows whole, and may be older on purpose. */
  private boolean skipsWrittenWindows() {
    return committedWatermark != Long.MIN_VALUE && !surroundings.restoresState();
  }
}
