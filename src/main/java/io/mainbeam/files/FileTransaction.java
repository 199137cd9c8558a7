package io.mainbeam.files;

import static java.util.Objects.requireNonNull;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.CommitMarker.Change;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Replaces and deletes files in several directories, all or nothing. The order of calls is {@link
 * #lock} for each directory, the changes, {@link #prepare}, {@link #commit} or {@link #rollBack},
 * and {@link #release}. A crash leaves the old files, the new files, or a {@link CommitMarker}.
 */
public final class FileTransaction {
  private final FileStore files;
  private final DirectoryLocks locks;
  private final Map<Staging, List<Change>> changes = new LinkedHashMap<>();
  private final List<CommitMarker> recoveredMarkers = new ArrayList<>();
  private final List<CommitMarker> markers = new ArrayList<>();
  private boolean followsDatabase;
  private boolean isRetry;
  private boolean isStarted;
  private boolean isCommitted;

  public FileTransaction(FileStore files) {
    this.files = files;
    locks = new DirectoryLocks(files);
  }

  /** Describes what an ended run has committed, as far as one directory shows it. Never throws. */
  public static Optional<String> describeOutcome(Staging staging) {
    try {
      if (CommitMarker.existsFor(staging)) {
        return Optional.of(
            "the commit in %s is incomplete, and the next run to that directory recovers it"
                .formatted(staging.directory()));
      }
      return CommitRecord.of(staging).exists()
          ? Optional.of("all files and tables are committed")
          : Optional.empty();
    } catch (IOException | MainBeamException e) {
      // The run's own failure is the one to report.
      return Optional.empty();
    }
  }

  /** Locks a directory and recovers its interrupted commits. Callers lock in sorted order. */
  public void lock(Staging staging) throws IOException {
    locks.acquire(staging.directory());
    for (FileInfo file : files.list(staging.directory(), CommitMarker.PREFIX)) {
      CommitMarker marker = CommitMarker.read(files, file.path());
      marker.recover();
      recoveredMarkers.add(marker);
    }
    changes.put(staging, new ArrayList<>());
  }

  /** Adopts the commit of an earlier attempt of this run, if one has committed. */
  public void resumeCommitted() throws IOException {
    isCommitted = getCommitRecord().exists();
  }

  /** Plans to rename the file {@code stagedName} to {@code name}. */
  public void put(Staging staging, String stagedName, String name, boolean exists) {
    add(staging, new Change(name, stagedName, exists ? Staging.createName() : null));
  }

  /** Plans to delete an existing file. */
  public void delete(Staging staging, String name) {
    add(staging, new Change(name, null, Staging.createName()));
  }

  /**
   * Writes the markers. No target has changed yet.
   *
   * @param followsDatabase whether a database commits first, after which recovery rolls forward
   */
  public void prepare(boolean followsDatabase) throws IOException {
    this.followsDatabase = followsDatabase;
    String runId = getFirstStaging().runId();
    isRetry = recoveredMarkers.stream().anyMatch(marker -> marker.staging().runId().equals(runId));
    // Without the permission to delete, a marker could be created but never removed.
    String probe = getFirstStaging().createPath();
    files.create(probe).close();
    files.delete(List.of(probe));
    for (Map.Entry<Staging, List<Change>> directory : changes.entrySet()) {
      if (!directory.getValue().isEmpty()) {
        CommitMarker marker =
            CommitMarker.create(directory.getKey(), getCommitRecord(), directory.getValue());
        markers.add(marker);
        marker.write();
      }
    }
    // Until now these markers showed that a database may be ahead of the files.
    deleteMarkers(recoveredMarkers);
    locks.verifyHeld();
  }

  /** Applies the changes. */
  public void commit() throws IOException {
    if (isCommitted) {
      return;
    }
    locks.verifyHeld();
    isStarted = true;
    if (followsDatabase) {
      getCommitRecord().write(getFirstStaging(), markers);
    }
    for (CommitMarker marker : markers) {
      marker.apply();
      locks.verifyHeld();
    }
    if (!followsDatabase) {
      getCommitRecord().write(getFirstStaging(), markers);
    }
    isCommitted = true;
  }

  /**
   * Restores the old files, unless the commit is complete. The markers remain if it fails, or if a
   * database may have committed.
   */
  public void rollBack() throws IOException {
    if (isCommitted) {
      return;
    }
    if (isStarted) {
      locks.verifyHeld();
      getCommitRecord().delete();
      for (CommitMarker marker : markers) {
        marker.rollBack();
      }
    }
    boolean mayBeBehindDatabase = followsDatabase && (isStarted || isRetry);
    if (!mayBeBehindDatabase) {
      deleteMarkers(markers);
    }
  }

  public boolean isCommitted() {
    return isCommitted;
  }

  /**
   * Cleans up after a commit, and releases the locks in any case.
   *
   * @param keepsRecord whether repeating the commit would change the result, as it would an append
   */
  public void release(boolean keepsRecord) throws IOException {
    try (locks) {
      if (!isCommitted) {
        return;
      }
      deleteMarkers(recoveredMarkers);
      deleteMarkers(markers);
      for (Staging staging : changes.keySet()) {
        staging.deleteAbandoned();
        files.deleteFolder(staging.path());
      }
    }
    if (!keepsRecord) {
      getCommitRecord().delete();
    }
  }

  private void add(Staging staging, Change change) {
    requireNonNull(changes.get(staging), "the directory is not locked").add(change);
  }

  private Staging getFirstStaging() {
    return changes.keySet().iterator().next();
  }

  private CommitRecord getCommitRecord() {
    return CommitRecord.of(getFirstStaging());
  }

  private static void deleteMarkers(List<CommitMarker> markers) throws IOException {
    for (CommitMarker marker : markers) {
      marker.delete();
    }
    markers.clear();
  }
}
