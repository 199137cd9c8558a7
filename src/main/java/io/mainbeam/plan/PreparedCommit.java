package io.mainbeam.plan;

/** An output that has passed every check, and that needs only its last step to become visible. */
public interface PreparedCommit {
  /** The order of commits: a database is the more likely to reject its commit. */
  enum Phase {
    DATABASE,
    FILE
  }

  Phase phase();

  /** Names the targets, for the error that lists what is committed. */
  String describe();

  /** Completes what several sinks share, after all have prepared and before any commits. */
  default void finishPrepare() {}

  /** Makes the output visible. */
  void commit();

  /**
   * Restores the previous state, before or after {@link #commit}. It never throws.
   *
   * @return false if the output stays committed
   */
  boolean rollBack();

  /**
   * Releases locks and connections, once every output is committed or rolled back. Never throws.
   */
  default void release() {}
}
