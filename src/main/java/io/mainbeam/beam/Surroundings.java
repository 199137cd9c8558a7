package io.mainbeam.beam;

import io.mainbeam.error.MainBeamException;
import java.util.function.Consumer;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.SerializableFunction;

/**
 * What lowering needs of the launcher.
 *
 * @param listener tells the user what a connector finds as it starts
 * @param fatal wraps a failure so that the engine does not restart a stream for it
 * @param restoresState whether the job starts from a savepoint
 */
public record Surroundings(
    PipelineOptions options,
    Consumer<String> listener,
    SerializableFunction<MainBeamException, RuntimeException> fatal,
    boolean restoresState) {
  boolean isDataflow() {
    return options.getRunner().getSimpleName().equals("DataflowRunner");
  }
}
