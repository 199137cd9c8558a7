package io.mainbeam.files;

import static io.mainbeam.error.ErrorCode.FILE_NOT_FOUND;

import io.mainbeam.error.MainBeamException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The hidden subdirectory of an output directory that holds one run's uncommitted files, and the
 * backups of the files that its commit replaces.
 */
public record Staging(FileStore files, String runId, String directory) {
  private static final String PREFIX = FileStore.HIDDEN + "run-";

  /** An empty file with this prefix declares that a run has ended without cleaning up. */
  private static final String ENDED_PREFIX = FileStore.HIDDEN + "ended-";

  public String path() {
    return FileStore.join(directory, PREFIX + runId);
  }

  public String resolve(String name) {
    return FileStore.join(path(), name);
  }

  public static String createName() {
    return UUID.randomUUID().toString();
  }

  /** Returns an unused path in the staging directory. */
  public String createPath() {
    return resolve(createName());
  }

  public Set<String> listNames() throws IOException {
    return files.list(path(), "").stream().map(FileInfo::name).collect(Collectors.toSet());
  }

  public static MainBeamException missingPart(String target, FileNotFoundException cause) {
    return new MainBeamException(
            FILE_NOT_FOUND,
            "cannot publish %s: a part is missing: %s".formatted(target, cause.getMessage()))
        .withFix("write to a location that all workers share");
  }

  /** Deletes the run's files once it has ended, except those that recovery needs. Never throws. */
  public void discard() {
    try {
      if (CommitMarker.existsFor(this)) {
        files.create(FileStore.join(directory, ENDED_PREFIX + runId)).close();
      } else {
        files.deleteFolder(path());
        CommitRecord.of(this).deleteIfUnreferenced();
      }
    } catch (IOException | MainBeamException e) {
      // The run's own outcome is the one to report, and the remaining files are hidden.
    }
  }

  /**
   * Deletes what other runs have left, given proof that they have ended. The caller holds the
   * directory's lock and has recovered its markers. It never throws.
   */
  void deleteAbandoned() {
    try {
      List<FileInfo> entries = files.children(directory, FileStore.HIDDEN);
      for (FileInfo entry : entries) {
        deleteIfAbandoned(entry);
      }
    } catch (IOException | MainBeamException e) {
      // A later run retries.
    }
  }

  private void deleteIfAbandoned(FileInfo entry) {
    String name = entry.name();
    try {
      if (name.startsWith(PREFIX) && ProcessIdentity.hasExited(name)) {
        files.deleteFolder(entry.path());
      } else if (name.startsWith(ENDED_PREFIX)) {
        new Staging(files, name.substring(ENDED_PREFIX.length()), directory).discard();
        files.delete(List.of(entry.path()));
      } else if (CommitRecord.isExpired(entry)) {
        new CommitRecord(files, entry.path()).deleteIfUnreferenced();
      }
    } catch (IOException | MainBeamException e) {
      // It may belong to another user, which must not affect this run.
    }
  }
}
