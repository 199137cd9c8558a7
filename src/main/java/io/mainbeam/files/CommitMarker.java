package io.mainbeam.files;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The visible journal of an incomplete commit in one directory. Rolling forward or back is
 * idempotent, and requires the directory's lock.
 */
record CommitMarker(String path, Staging staging, CommitRecord commitRecord, List<Change> changes) {
  static final String PREFIX = "_MAINBEAM_INCOMPLETE_";

  /**
   * A change to the file {@code name}. The other names are in the staging directory.
   *
   * @param staged the new content; null deletes the file
   * @param backup receives the old content; null if the file is new
   */
  record Change(String name, @Nullable String staged, @Nullable String backup) {}

  static CommitMarker create(Staging staging, CommitRecord commitRecord, List<Change> changes) {
    String name = PREFIX + staging.runId() + "." + Staging.createName();
    return new CommitMarker(
        FileStore.join(staging.directory(), name), staging, commitRecord, changes);
  }

  static boolean existsFor(Staging staging) throws IOException {
    return !staging.files().list(staging.directory(), PREFIX + staging.runId() + ".").isEmpty();
  }

  static CommitMarker read(FileStore files, String path) throws IOException {
    JsonNode document = VersionedJson.read(files, path);
    List<Change> changes = new ArrayList<>();
    for (JsonNode change : document.path("changes")) {
      changes.add(
          new Change(
              readName(path, change, "name"),
              change.hasNonNull("staged") ? readName(path, change, "staged") : null,
              change.hasNonNull("backup") ? readName(path, change, "backup") : null));
    }
    return new CommitMarker(
        path,
        new Staging(files, readName(path, document, "runId"), FileStore.folderOf(path)),
        new CommitRecord(files, document.path("commitRecord").asText()),
        changes);
  }

  /** A marker can change only the files of its own directory. */
  private static String readName(String path, JsonNode parent, String key) throws IOException {
    String name = parent.path(key).asText();
    if (name.matches("\\.{0,2}") || !FileStore.nameOf(name).equals(name)) {
      throw new IOException("%s has the invalid %s \"%s\"".formatted(path, key, name));
    }
    return name;
  }

  void write() throws IOException {
    ObjectNode document =
        VersionedJson.createDocument()
            .put("runId", staging.runId())
            .put("commitRecord", commitRecord.path());
    for (Change change : changes) {
      document
          .withArray("changes")
          .addObject()
          .put("name", change.name())
          .put("staged", change.staged())
          .put("backup", change.backup());
    }
    VersionedJson.write(staging, path, document);
  }

  void delete() throws IOException {
    staging.files().delete(List.of(path));
  }

  /** Applies all changes, and fails if a staged file is missing. */
  void apply() throws IOException {
    apply(changes, Set.of());
  }

  /** Completes or undoes an interrupted commit, as its record decides. */
  void recover() throws IOException {
    if (!commitRecord.exists()) {
      rollBack();
      return;
    }
    Set<String> staged = staging.listNames();
    Set<String> existing = listTargets();
    List<Change> pending = new ArrayList<>();
    for (Change change : changes) {
      boolean exists = existing.contains(change.name());
      if (change.staged() == null ? exists : staged.contains(change.staged())) {
        pending.add(exists ? change : new Change(change.name(), change.staged(), null));
      }
    }
    apply(pending, staged);
  }

  /** Restores the old files, and returns the new ones to the staging directory for a retry. */
  void rollBack() throws IOException {
    FileStore files = staging.files();
    Set<String> staged = staging.listNames();
    Set<String> existing = listTargets();
    Predicate<Change> hasBackup = change -> staged.contains(change.backup());
    Predicate<Change> isCreated =
        change -> change.backup() == null && existing.contains(change.name());
    List<Change> applied =
        filter(
            changes,
            change ->
                change.staged() != null
                    && !staged.contains(change.staged())
                    && existing.contains(change.name())
                    && hasBackup.or(isCreated).test(change));
    files.preserve(getTargets(applied), getStagingPaths(applied, Change::staged));
    List<Change> backedUp = filter(changes, hasBackup);
    files.rename(getStagingPaths(backedUp, Change::backup), getTargets(backedUp));
    files.delete(getTargets(filter(changes, isCreated)));
  }

  private void apply(List<Change> pending, Set<String> existingBackups) throws IOException {
    FileStore files = staging.files();
    List<Change> writes = filter(pending, change -> change.staged() != null);
    List<Change> replacements =
        filter(
            writes,
            change -> change.backup() != null && !existingBackups.contains(change.backup()));
    List<Change> deletions = filter(pending, change -> change.staged() == null);
    files.preserve(getTargets(replacements), getStagingPaths(replacements, Change::backup));
    files.rename(getStagingPaths(writes, Change::staged), getTargets(writes));
    files.rename(getTargets(deletions), getStagingPaths(deletions, Change::backup));
  }

  private Set<String> listTargets() throws IOException {
    return staging
        .files()
        .listNamed(staging.directory(), changes.stream().map(Change::name).toList())
        .stream()
        .map(FileInfo::name)
        .collect(Collectors.toSet());
  }

  private List<String> getTargets(List<Change> selected) {
    return selected.stream()
        .map(change -> FileStore.join(staging.directory(), change.name()))
        .toList();
  }

  private List<String> getStagingPaths(
      List<Change> selected, Function<Change, @Nullable String> name) {
    return selected.stream()
        .map(change -> staging.resolve(requireNonNull(name.apply(change))))
        .toList();
  }

  private static List<Change> filter(List<Change> candidates, Predicate<Change> condition) {
    return candidates.stream().filter(condition).toList();
  }
}
