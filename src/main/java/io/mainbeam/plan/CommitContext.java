package io.mainbeam.plan;

import java.util.Set;
import java.util.function.Supplier;

/** What the sinks of one run share while they prepare. */
public interface CommitContext {
  String runId();

  /** The files that the job reads. */
  Set<String> inputs();

  /** The output whose sink is preparing. */
  Label label();

  /**
   * Whether a commit of the phase is registered. The answer is final once all sinks have prepared.
   */
  boolean hasCommit(PreparedCommit.Phase phase);

  /** Adds a commit to the run's, in order within its phase. */
  void register(PreparedCommit commit);

  /**
   * Returns the commit that an earlier sink has registered under {@code key}, such as a database's
   * transaction, or else registers a new one.
   */
  <T extends PreparedCommit> T registerShared(Object key, Class<T> type, Supplier<T> factory);
}
