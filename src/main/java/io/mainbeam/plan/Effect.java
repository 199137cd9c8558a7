package io.mainbeam.plan;

import java.util.List;
import java.util.function.Supplier;

/**
 * A source, expander or sink with work to do on the driver around a real run. The tools never begin
 * one, so as it was bound it must change nothing outside.
 */
public interface Effect {
  /** What {@link #begin} returns for a sink that this run does not need. */
  Effect NO_SINK = context -> Effect.NO_SINK;

  /** What the effects of one run share while they begin. */
  interface Context {
    /** The plan's effects of one type, as they were bound, in the pipeline's order. */
    <T> List<T> findEffects(Class<T> type);

    boolean isUnbounded();

    /** The run configuration's {@code tempLocation}, or empty text if it has none. */
    String temporaryLocation();

    /** Returns the resource that the run has under {@code key}, which the first caller creates. */
    <T extends Resource> T share(Object key, Class<T> type, Supplier<T> factory);
  }

  /** Something outside the process that a run holds from its start to its end. */
  interface Resource {
    /** Tells it that its job cannot outlive this process. It never throws. */
    void tieToProcess();

    /** Cleans up after success or failure. It never throws. */
    void end();
  }

  /** Returns its replacement in the run, which is of the same kind. */
  Effect begin(Context context);

  /**
   * Whether it must run in the task that commits the job, because it uses uncommitted state. All
   * that depends on its rows then runs there too. It is asked of what {@link #begin} returned.
   */
  default boolean needsCommitTask() {
    return false;
  }
}
