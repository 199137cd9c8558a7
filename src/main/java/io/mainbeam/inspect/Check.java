package io.mainbeam.inspect;

import static io.mainbeam.error.ErrorCode.CHECK_FAILED;
import static java.util.stream.Collectors.joining;

import io.mainbeam.error.ErrorCode;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Place;
import io.mainbeam.files.FileStore;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.transform.BoundPipeline;
import io.mainbeam.transform.Overrides;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Plans pipelines without running them: one, or all those of a project that is to move here. */
public final class Check {
  private enum Verdict {
    RUNS("runs"),
    NEEDS_A_FIX("needs a fix"),
    NOT_SUPPORTED("not supported");

    private final String words;

    Verdict(String words) {
      this.words = words;
    }
  }

  private Check() {}

  public static Outcome of(Workbench bench, String path) {
    StringBuilder text = new StringBuilder();
    Map<Verdict, Integer> totals = new EnumMap<>(Verdict.class);
    Map<String, Set<String>> stoppedByType = new TreeMap<>();
    List<String> pipelines = Pipelines.at(bench.files(), path);
    String root = FileStore.join(bench.files().absolute(path), "");
    for (String pipeline : pipelines) {
      Verdict verdict = Verdict.RUNS;
      List<String> details = new ArrayList<>();
      try {
        bench
            .bind(PipelineFile.read(bench.files(), pipeline), Map.of(), Overrides.CHECK)
            .plan()
            .decisions()
            .stream()
            .filter(decision -> decision.rule().equals(BoundPipeline.UNVERIFIED))
            .forEach(decision -> details.add("not verified: " + decision.reason()));
      } catch (MainBeamException e) {
        if (Pipelines.isOne(path)) {
          throw e;
        }
        verdict = Verdict.NEEDS_A_FIX;
        details.add(e.getMessage());
        for (MainBeamException problem : e.each()) {
          Place place = problem.place();
          if (problem.code() == ErrorCode.NOT_SUPPORTED && place != null) {
            verdict = Verdict.NOT_SUPPORTED;
            stoppedByType.computeIfAbsent(place.type(), type -> new HashSet<>()).add(pipeline);
          }
        }
      }
      totals.merge(verdict, 1, Integer::sum);
      text.append(
          "%-15s%s\n"
              .formatted(
                  verdict.words,
                  pipeline.startsWith(root) ? pipeline.substring(root.length()) : pipeline));
      details.forEach(detail -> text.append(detail.indent(4)));
    }
    if (!stoppedByType.isEmpty()) {
      text.append("\nPipelines that each type of transform stops:\n");
      stoppedByType.entrySet().stream()
          .sorted(Comparator.comparingInt(type -> -type.getValue().size()))
          .forEach(
              type -> text.append("%6s  %s\n".formatted(type.getValue().size(), type.getKey())));
    }
    int good = totals.getOrDefault(Verdict.RUNS, 0);
    if (!Pipelines.isOne(path)) {
      text.append(
          Stream.of(Verdict.values())
              .map(verdict -> verdict.words + ": " + totals.getOrDefault(verdict, 0))
              .collect(joining(", ", "\nTotal: " + pipelines.size() + ", ", "\n")));
    }
    return new Outcome(
        text.toString(),
        good == pipelines.size()
            ? null
            : new MainBeamException(
                CHECK_FAILED,
                "%s of %s pipelines cannot run as they are"
                    .formatted(pipelines.size() - good, pipelines.size())));
  }
}
