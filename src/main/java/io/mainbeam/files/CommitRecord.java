package io.mainbeam.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * The hidden file whose existence decides a run's commit in all of its directories: recovery rolls
 * forward if it exists, and back otherwise. It lists the run's markers, and outlives them.
 */
record CommitRecord(FileStore files, String path) {
  private static final String PREFIX = FileStore.HIDDEN + "committed-";

  /** How long an engine may take to retry the commit of a job that has no launcher. */
  private static final Duration RETENTION = Duration.ofDays(1);

  static CommitRecord of(Staging staging) {
    return new CommitRecord(
        staging.files(), FileStore.join(staging.directory(), PREFIX + staging.runId()));
  }

  /** Whether the entry is a record that no retry of its run will read. */
  static boolean isExpired(FileInfo entry) {
    return entry.name().startsWith(PREFIX)
        && (ProcessIdentity.hasExited(entry.name())
            || entry.modified() < System.currentTimeMillis() - RETENTION.toMillis());
  }

  boolean exists() throws IOException {
    return files.find(path).isPresent();
  }

  void write(Staging staging, List<CommitMarker> markers) throws IOException {
    ObjectNode document = VersionedJson.createDocument();
    markers.forEach(marker -> document.withArray("markers").add(marker.path()));
    VersionedJson.write(staging, path, document);
  }

  void delete() throws IOException {
    files.delete(List.of(path));
  }

  void deleteIfUnreferenced() throws IOException {
    if (!exists()) {
      return;
    }
    for (JsonNode marker : VersionedJson.read(files, path).path("markers")) {
      if (files.find(marker.asText()).isPresent()) {
        return;
      }
    }
    delete();
  }
}
