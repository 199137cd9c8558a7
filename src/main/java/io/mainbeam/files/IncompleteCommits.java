package io.mainbeam.files;

import static io.mainbeam.error.ErrorCode.BAD_STATE;

import io.mainbeam.error.MainBeamException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Rejects input that an incomplete commit changes. The directory's other files stay readable, as
 * the run that recovers the commit may need them. An instance lists each directory once.
 */
public final class IncompleteCommits {
  public static final String MARKER_PREFIX = CommitMarker.PREFIX;

  private record Commit(String marker, Set<String> names) {}

  private final FileStore files;
  private final Map<String, List<Commit>> commitsByDirectory = new HashMap<>();

  public IncompleteCommits(FileStore files) {
    this.files = files;
  }

  public static boolean isMarker(FileInfo entry) {
    return entry.name().startsWith(CommitMarker.PREFIX);
  }

  /** Checks a file that is named literally. It need not exist. */
  public void checkFile(String path) {
    String resolved;
    try {
      resolved = files.canonical(path);
    } catch (IOException e) {
      // The reader reports an invalid path.
      return;
    }
    String name = FileStore.nameOf(resolved);
    for (Commit commit :
        commitsByDirectory.computeIfAbsent(FileStore.folderOf(resolved), this::findCommits)) {
      if (commit.names().contains(name)) {
        throw reject(commit, name);
      }
    }
  }

  /** Checks the files that a wildcard pattern matches before or after a commit. */
  public void checkPattern(String pattern) throws IOException {
    if (Wildcards.literalStart(pattern).equals(pattern)) {
      checkFile(pattern);
      return;
    }
    String name = FileStore.nameOf(pattern);
    int recursion = name.lastIndexOf("**");
    String directories = FileStore.folderOf(pattern) + (recursion < 0 ? "" : "**");
    checkListing(
        files.match(directories + CommitMarker.PREFIX + "*"),
        Wildcards.matcher(name.substring(recursion + 1)).or(name::equals));
  }

  /** Checks the markers among {@code entries} against the file names that a reader selects. */
  public void checkListing(List<FileInfo> entries, Predicate<String> isSelected) {
    for (Commit commit : readCommits(entries)) {
      Optional<String> name = commit.names().stream().filter(isSelected).sorted().findFirst();
      if (name.isPresent()) {
        throw reject(commit, name.get());
      }
    }
  }

  private List<Commit> findCommits(String directory) {
    try {
      return readCommits(files.list(directory, CommitMarker.PREFIX));
    } catch (IOException e) {
      // Reading a named file requires no permission to list its directory.
      return List.of();
    }
  }

  private List<Commit> readCommits(List<FileInfo> entries) {
    return entries.stream()
        .filter(IncompleteCommits::isMarker)
        .map(marker -> new Commit(marker.path(), readNames(marker.path())))
        .toList();
  }

  private Set<String> readNames(String marker) {
    try {
      return CommitMarker.read(files, marker).changes().stream()
          .map(CommitMarker.Change::name)
          .collect(Collectors.toSet());
    } catch (FileNotFoundException completed) {
      return Set.of();
    } catch (IOException e) {
      throw FileStore.failure("read the commit marker", marker, e);
    }
  }

  private static MainBeamException reject(Commit commit, String name) {
    return new MainBeamException(
            BAD_STATE,
            "%s belongs to a commit that is in progress or was interrupted, as the marker %s shows"
                .formatted(MainBeamException.quote(name), commit.marker()))
        .withFix(
            "wait for the pipeline that writes it, or run that again; deleting the marker accepts"
                + " the files as they are");
  }
}
