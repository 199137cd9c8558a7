package io.mainbeam.beam;

import io.mainbeam.plan.Ticks;
import io.mainbeam.value.VectorBuilder;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;

/** Reads {@link Ticks} from Beam's own endless sequence. */
record TickSource(Ticks ticks) implements BeamSource<Long> {
  @Override
  public String describe() {
    return ticks.describe();
  }

  @Override
  public boolean isUnbounded() {
    return true;
  }

  @Override
  public List<PCollection<Long>> read(PBegin begin, String name, Consumer<String> listener) {
    GenerateSequence all = GenerateSequence.from(0);
    return List.of(
        begin.apply(
            name,
            ticks.intervalMillis() == 0
                ? all
                : all.withRate(1, Duration.millis(ticks.intervalMillis()))));
  }

  @Override
  public void decode(Long element, VectorBuilder[] fields) {}

  @Override
  public OptionalLong position(Long element) {
    return OptionalLong.of(element);
  }
}
