package io.mainbeam.beam;

import java.io.Serializable;
import java.util.Collection;

/** Where a source records how far its rows are written, for a job that starts without state. */
public interface OffsetStore extends Serializable {
  /** Identifies the partition of a {@link BeamSource#position}. */
  long getPartitionId(long position);

  /**
   * Runs on the driver, and records where the job starts if nothing is recorded yet.
   *
   * @return the watermark of the last commit, or {@link Long#MIN_VALUE}
   */
  long initialize();

  /**
   * Commits each partition up to a position, but not beyond a message that a window still holds.
   *
   * @param positions the last position of each partition whose output is durable
   * @param earliestHeldTime the time of the earliest message that a window may still hold
   * @param watermark the windows that had expired by this time are written
   */
  void commit(Collection<Long> positions, long earliestHeldTime, long watermark);
}
