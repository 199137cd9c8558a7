package io.mainbeam.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.plan.Stage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The last step of a job. It runs once every branch has succeeded, and makes all parts visible. */
public record Publisher(String runId, List<Target> targets, Set<String> inputs)
    implements Serializable {
  private static final int INPUT_TAG = Integer.MAX_VALUE;

  /** A sink, without the plan above it. */
  public record Target(Label label, Sink sink) implements Serializable {}

  public static Publisher of(Plan plan, Job job) {
    return new Publisher(
        job.runId(),
        plan.nodesOf(PlanNode.Write.class).stream()
            .map(write -> new Target(write.label(), write.sink()))
            .toList(),
        plan.inputFiles());
  }

  /** For a stream, whose stages publish each part as they finish it. */
  public static Publisher of(Stage stage, Job job) {
    return of(new Plan(stage.edges().stream().map(Edge::to).toList(), List.of()), job);
  }

  static Packet announce(PlanNode.Write write, String order, String part) {
    return new Packet(write.id(), (order + "\n" + part).getBytes(UTF_8));
  }

  /** Reports a file that a row has named as input. */
  static Packet announceInput(String path) {
    return new Packet(INPUT_TAG, path.getBytes(UTF_8));
  }

  public void publish(Iterable<Packet> packets) {
    Map<Integer, List<String>> announced = new HashMap<>();
    for (Packet packet : packets) {
      if (!packet.isSignal()) {
        announced
            .computeIfAbsent(packet.tag(), write -> new ArrayList<>())
            .add(new String(packet.bytes(), UTF_8));
      }
    }
    Set<String> allInputs = new HashSet<>(inputs);
    allInputs.addAll(announced.getOrDefault(INPUT_TAG, List.of()));
    new CommitCoordinator(runId, allInputs)
        .run(
            targets,
            label ->
                announced.getOrDefault(label.id(), List.of()).stream()
                    .sorted()
                    .map(line -> line.substring(line.indexOf('\n') + 1))
                    .toList());
  }

  /** Adds to a job's failure what a worker has committed without being able to report it. */
  public MainBeamException addOutcome(MainBeamException failure) {
    return targets.stream()
        .flatMap(target -> target.sink().describeOutcome(runId).stream())
        .findFirst()
        .map(failure::within)
        .orElse(failure);
  }

  /** Cleans up after a job has succeeded or failed. */
  public void discard() {
    targets.forEach(target -> target.sink().discard(runId));
  }
}
