package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.BAD_GRAPH;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.PipelineFile.TransformEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The transforms of a pipeline that run, and the enabled hops between them. */
final class HopGraph {
  /** Plans are walked, and sent to workers, by recursion. */
  private static final int LONGEST_CHAIN = 500;

  private final Map<String, Integer> depths = new HashMap<>();
  private final Map<String, TransformEntry> transforms =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, List<TransformEntry>> inputs = new HashMap<>();
  private final Map<String, List<TransformEntry>> targets = new HashMap<>();
  private final List<TransformEntry> running = new ArrayList<>();
  private final PipelineFile pipeline;

  HopGraph(PipelineFile pipeline) {
    this.pipeline = pipeline;
    for (TransformEntry transform : pipeline.transforms()) {
      if (transforms.put(transform.name(), transform) != null) {
        throw new MainBeamException(BAD_GRAPH, "another transform has the same name")
            .withFix("rename one of them")
            .at(transform.place());
      }
    }
    Set<String> onlyDisabledHops = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (PipelineFile.Hop hop : pipeline.hops()) {
      if (hop.isEnabled()) {
        connect(end(pipeline, hop.from()), end(pipeline, hop.to()));
      } else {
        onlyDisabledHops.addAll(List.of(hop.from(), hop.to()));
      }
    }
    onlyDisabledHops.removeAll(inputs.keySet().stream().toList());
    onlyDisabledHops.removeAll(targets.keySet().stream().toList());

    for (TransformEntry transform : pipeline.transforms()) {
      if (!onlyDisabledHops.contains(transform.name())) {
        place(transform, new ArrayList<>());
      }
    }
    if (running.isEmpty()) {
      throw createEmptyGraphError(pipeline);
    }
  }

  static MainBeamException createEmptyGraphError(PipelineFile pipeline) {
    return new MainBeamException(BAD_GRAPH, pipeline.file() + " has no transform that runs")
        .withFix("add a transform, or enable a hop");
  }

  PipelineFile pipeline() {
    return pipeline;
  }

  /** Each transform after its inputs. As in Hop, one whose hops are all disabled does not run. */
  List<TransformEntry> running() {
    return running;
  }

  List<TransformEntry> inputsOf(TransformEntry transform) {
    return inputs.getOrDefault(transform.name(), List.of());
  }

  /** As in Hop, error handling is on exactly when its hop is enabled. */
  Optional<PipelineFile.ErrorHop> errorHopOf(TransformEntry transform) {
    return pipeline.errorHops().stream()
        .filter(hop -> hop.from().equalsIgnoreCase(transform.name()) && hasHop(transform, hop.to()))
        .findFirst();
  }

  /** The names at the ends of its hops, apart from the error hop. */
  List<String> mainTargetsOf(TransformEntry transform) {
    String forErrors = errorHopOf(transform).map(PipelineFile.ErrorHop::to).orElse(null);
    return targetsOf(transform).stream()
        .map(TransformEntry::name)
        .filter(name -> !name.equalsIgnoreCase(forErrors))
        .toList();
  }

  private List<TransformEntry> targetsOf(TransformEntry transform) {
    return targets.getOrDefault(transform.name(), List.of());
  }

  /** Whether any hop, enabled or disabled, leads to the transform. */
  boolean isHopTarget(TransformEntry transform) {
    return pipeline.hops().stream().anyMatch(hop -> hop.to().equalsIgnoreCase(transform.name()));
  }

  boolean exists(String name) {
    return transforms.containsKey(name);
  }

  boolean hasHop(TransformEntry from, String to) {
    return targetsOf(from).stream().anyMatch(target -> target.name().equalsIgnoreCase(to));
  }

  private TransformEntry end(PipelineFile pipeline, String name) {
    TransformEntry transform = transforms.get(name);
    if (transform == null) {
      throw new MainBeamException(
              BAD_GRAPH,
              "%s has a hop at %s, but no transform of that name"
                  .formatted(pipeline.file(), MainBeamException.quote(name)))
          .withFix("remove the hop, or correct the name");
    }
    return transform;
  }

  private void connect(TransformEntry from, TransformEntry to) {
    if (!hasHop(from, to.name())) {
      targets.computeIfAbsent(from.name(), name -> new ArrayList<>()).add(to);
      inputs.computeIfAbsent(to.name(), name -> new ArrayList<>()).add(from);
    }
  }

  /** Gives the number of transforms on the longest way to this one. */
  private int place(TransformEntry transform, List<String> path) {
    if (path.contains(transform.name())) {
      throw new MainBeamException(
              BAD_GRAPH,
              "the hops form a cycle through "
                  + MainBeamException.quoteAll(
                      path.subList(path.indexOf(transform.name()), path.size())))
          .withFix("remove or disable one of those hops")
          .at(transform.place());
    }
    Integer known = depths.get(transform.name());
    int depth = known == null ? 1 : known;
    if (path.size() + depth > LONGEST_CHAIN) {
      throw new MainBeamException(
              BAD_GRAPH,
              "it is in a chain that passes the limit of %s transforms".formatted(LONGEST_CHAIN))
          .withFix("cut the pipeline in two")
          .at(transform.place());
    }
    if (known == null) {
      path.add(transform.name());
      for (TransformEntry input : inputsOf(transform)) {
        depth = Math.max(depth, 1 + place(input, path));
      }
      path.remove(path.size() - 1);
      running.add(transform);
      depths.put(transform.name(), depth);
    }
    return depth;
  }
}
