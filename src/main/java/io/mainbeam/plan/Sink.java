package io.mainbeam.plan;

import io.mainbeam.value.Block;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where rows end up. Writers, whose tasks may be retried, put rows where nobody sees them; one last
 * step publishes the parts of the attempts that succeeded.
 */
public interface Sink extends Serializable {
  /** What a plan shows, such as {@code text /out/orders-*.csv}. */
  default String describe() {
    return target();
  }

  /** Names what it writes. */
  String target();

  /**
   * Equal for two sinks that would replace each other's rows, however their targets are spelled.
   */
  default String identity() {
    return target();
  }

  /**
   * Runs the checks that can fail before launch. It changes nothing.
   *
   * @param inputs the files that the job is known to read
   */
  default void check(Set<String> inputs) {}

  /**
   * Starts a part. It is called only when there are rows, and {@code runId} is safe in a file name.
   */
  Writer open(String runId);

  /**
   * Runs every check that can fail, and registers the commit that makes the parts visible in the
   * given order. There may be no parts, and a retry after a crash must give the same result.
   */
  default void prepare(List<String> parts, CommitContext context) {}

  /** Describes what a failed run has committed, for a worker that could not. It never throws. */
  default Optional<String> describeOutcome(String runId) {
    return Optional.empty();
  }

  /** Removes what a run has left uncommitted, after its success or failure. It never throws. */
  default void discard(String runId) {}

  /**
   * Whether a commit would replace or truncate rows that the target holds now. It is asked before
   * launch, and only reads.
   *
   * @param hasNewRows whether the sink would get any rows
   */
  default boolean replacesRows(boolean hasNewRows) {
    return false;
  }

  /**
   * Whether it can take rows that never end. Each part is then published alone, as soon as it is
   * finished.
   */
  default boolean takesStreams() {
    return false;
  }

  /** A sink that the engine writes by its own means, with nothing left to publish. */
  interface Delegated extends Sink {
    @Override
    default Writer open(String runId) {
      throw new IllegalStateException("only an engine writes " + target());
    }

    @Override
    default boolean takesStreams() {
      return true;
    }
  }

  /** Writes one part. */
  interface Writer {
    void write(Block block);

    /** Closes the part, and returns its name for {@link Sink#prepare}. */
    String finish();

    /** Frees what it holds after a failure. It never throws. */
    default void abort() {}
  }
}
