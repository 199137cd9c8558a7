package io.mainbeam.inspect;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Secrets;
import io.mainbeam.exec.Counters;
import io.mainbeam.transform.BoundPipeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * What a finished run did. Its {@code toString} is the closing table.
 *
 * @param transforms empty if the engine gave no counts
 * @param notes what the readers met and mended, such as short lines
 * @param isFinished false if the job was only submitted, as with {@code flink run -d}
 */
public record RunSummary(
    String pipeline,
    Duration time,
    List<TransformRows> transforms,
    List<String> notes,
    boolean isFinished) {
  /**
   * The rows that one transform took, gave on, and sent down an error hop, and its threads' time.
   */
  public record TransformRows(String name, long in, long out, long rejected, Duration time) {}

  public static RunSummary of(
      String pipeline, Duration time, BoundPipeline bound, Map<String, Long> counters) {
    ToLongFunction<List<Integer>> rows =
        nodes ->
            nodes.stream()
                .mapToLong(node -> counters.getOrDefault(Counters.rowsOf(node), 0L))
                .sum();
    List<TransformRows> transforms = new ArrayList<>();
    for (BoundPipeline.Meter meter :
        counters.isEmpty() ? List.<BoundPipeline.Meter>of() : bound.meters()) {
      String name = meter.place().transform();
      transforms.add(
          new TransformRows(
              name,
              rows.applyAsLong(meter.in()),
              rows.applyAsLong(meter.out()),
              rows.applyAsLong(meter.rejected()),
              Duration.ofNanos(counters.getOrDefault(Counters.nanosOf(name), 0L))));
    }
    List<String> notes = collectNotes(bound.meters(), counters);
    notes.addAll(
        bound
            .absentInputs()
            .describeAbsent(node -> counters.isEmpty() || rows.applyAsLong(List.of(node)) > 0)
            .stream()
            .map(Secrets::redact)
            .toList());
    return new RunSummary(pipeline, time, transforms, notes, true);
  }

  static List<String> collectNotes(List<BoundPipeline.Meter> meters, Map<String, Long> counters) {
    List<String> notes = new ArrayList<>();
    for (BoundPipeline.Meter meter : meters) {
      meter.own().stream()
          .map(Counters::notesOf)
          .forEach(prefix ->
              counters.forEach((counter, count) -> {
                if (counter.startsWith(prefix) && count > 0) {
                  notes.add(
                      String.format(
                          Locale.ROOT,
                          "%s: %,d %s",
                          MainBeamException.quote(meter.place().transform()),
                          count,
                          counter.substring(prefix.length())));
                }
              }));
    }
    return notes;
  }

  public static RunSummary submitted(String pipeline, Duration time) {
    return new RunSummary(pipeline, time, List.of(), List.of(), false);
  }

  @Override
  public String toString() {
    if (!isFinished) {
      return "Submitted %s; the engine reports how it ends\n"
          .formatted(MainBeamException.quote(pipeline));
    }
    StringBuilder text = new StringBuilder();
    if (transforms.isEmpty()) {
      text.append("The engine gave no row counts.\n");
    } else {
      String nameFormat =
          "%-"
              + Math.max(
                  "Transform".length(),
                  transforms.stream().mapToInt(rows -> rows.name().length()).max().orElse(0))
              + "s";
      text.append(
          String.format(
              nameFormat + " %14s %14s %10s\n", "Transform", "Rows in", "Rows out", "Rejected"));
      for (TransformRows rows : transforms) {
        text.append(
            String.format(
                Locale.ROOT,
                nameFormat + " %,14d %,14d %,10d\n",
                rows.name(),
                rows.in(),
                rows.out(),
                rows.rejected()));
      }
    }
    notes.forEach(note -> text.append(note).append('\n'));
    return text.append(
            String.format(
                Locale.ROOT,
                "Finished %s in %.1f s\n",
                MainBeamException.quote(pipeline),
                time.toMillis() / 1000.0))
        .toString();
  }
}
