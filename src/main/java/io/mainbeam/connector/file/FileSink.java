package io.mainbeam.connector.file;

import io.mainbeam.files.FileStore;
import io.mainbeam.files.FileTransaction;
import io.mainbeam.files.Staging;
import io.mainbeam.plan.Sink;
import java.util.List;
import java.util.Optional;

/**
 * A sink that stages its parts in its output directories, and commits through {@link FileCommit}.
 */
public interface FileSink extends Sink {
  FileStore files();

  /** Returns the directories in which a run may have staged files. It never throws. */
  List<String> findDirectories(String runId);

  @Override
  default String identity() {
    return InputFiles.identify(files(), target());
  }

  @Override
  default Optional<String> describeOutcome(String runId) {
    return findDirectories(runId).stream()
        .flatMap(directory ->
            FileTransaction.describeOutcome(new Staging(files(), runId, directory)).stream())
        .findFirst();
  }

  @Override
  default void discard(String runId) {
    findDirectories(runId).forEach(directory -> new Staging(files(), runId, directory).discard());
  }
}
