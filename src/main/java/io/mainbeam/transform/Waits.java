package io.mainbeam.transform;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.PipelineFile.TransformEntry;
import io.mainbeam.hop.Settings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Which transforms Hop would have finished before another sees a row, because a blocking one stands
 * between.
 */
public record Waits(PipelineFile pipeline) {
  private static final String WAIT = "BlockUntilTransformsFinish";

  private record Named(String name, @JsonProperty("transforms/transform") List<Named> awaited) {}

  public TransformEntry named(String name) {
    return find(name).orElseThrow();
  }

  public Set<TransformEntry> finishedBefore(TransformEntry last) {
    Set<TransformEntry> finished = new LinkedHashSet<>();
    for (TransformEntry entry : above(last)) {
      if (entry.place().type().equals("BlockingTransform")) {
        finished.addAll(above(entry));
      } else if (entry.place().type().equals(WAIT)) {
        Settings.read(entry.settings(), Named.class).awaited().stream()
            .flatMap(awaited -> find(awaited.name()).stream())
            .forEach(awaited -> {
              finished.add(awaited);
              finished.addAll(above(awaited));
            });
      }
    }
    return finished;
  }

  public Set<TransformEntry> above(TransformEntry last) {
    Set<TransformEntry> above = new LinkedHashSet<>();
    Deque<TransformEntry> waiting = new ArrayDeque<>(List.of(last));
    while (!waiting.isEmpty()) {
      String name = waiting.pop().name();
      pipeline.hops().stream()
          .filter(hop -> hop.isEnabled() && hop.to().equalsIgnoreCase(name))
          .flatMap(hop -> find(hop.from()).stream())
          .filter(above::add)
          .forEach(waiting::add);
    }
    return above;
  }

  private Optional<TransformEntry> find(String name) {
    return pipeline.transforms().stream()
        .filter(entry -> entry.name().equalsIgnoreCase(name))
        .findFirst();
  }
}
