package io.mainbeam.beam;

import io.mainbeam.plan.Source;
import io.mainbeam.value.VectorBuilder;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** A source that one of Beam's connectors reads. A stage gathers its elements into blocks. */
public interface BeamSource<T> extends Source.Delegated {
  /**
   * Runs on the driver, which may tell the user what it finds. The stage runs on each of the
   * collections, since flattening them would cost a shuffle on Flink.
   */
  List<PCollection<T>> read(PBegin begin, String name, Consumer<String> listener);

  /** Present if the source commits its {@link #position}s. */
  default Optional<OffsetStore> getOffsetStore() {
    return Optional.empty();
  }

  /**
   * Adds one value to the column of each field. A value that may be bad is added raw, for an
   * expression to convert.
   */
  void decode(T element, VectorBuilder[] fields);

  /**
   * A number that no other element has and that stays the same on a retry, if the system has one.
   */
  default OptionalLong position(T element) {
    return OptionalLong.empty();
  }

  /** Names an element in an error message. */
  default @Nullable String origin(T element) {
    return null;
  }
}
