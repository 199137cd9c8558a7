package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.IncompleteCommits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** One line of Hop's table of files: a file, or a folder and patterns for the names in it. */
record FileChoice(
    String path, String mask, String excludeMask, boolean required, boolean descends) {
  enum Kinds {
    FILES,
    FOLDERS,
    BOTH;

    boolean include(FileInfo entry) {
      return this == BOTH || entry.isFolder() == (this == FOLDERS);
    }
  }

  static Optional<FileInfo> find(FileStore files, String path) {
    try {
      return files.find(path);
    } catch (IOException e) {
      throw FileStore.failure("look for", path, e);
    }
  }

  /**
   * What it chooses, ordered by path. As in Hop, the masks do not apply to a file named outright.
   */
  List<FileInfo> list(FileStore files, Kinds kinds) {
    Optional<FileInfo> named = find(files, path);
    if (named.isEmpty() || !named.get().isFolder()) {
      return named.filter(kinds::include).stream().toList();
    }
    Predicate<String> included = mask.isEmpty() ? name -> true : compile(mask);
    Predicate<String> excluded = excludeMask.isEmpty() ? name -> false : compile(excludeMask);
    List<FileInfo> entries = new ArrayList<>();
    walk(files, named.get().path(), new HashSet<>(), entries);
    if (kinds != Kinds.FOLDERS) {
      new IncompleteCommits(files).checkListing(entries, included.and(excluded.negate()));
    }
    entries.removeIf(IncompleteCommits::isMarker);
    return entries.stream()
        .filter(entry ->
            kinds.include(entry) && included.test(entry.name()) && !excluded.test(entry.name()))
        .sorted(Comparator.comparing(FileInfo::path))
        .toList();
  }

  String describe() {
    return mask.isEmpty() ? path : FileStore.join(path, mask);
  }

  /** What a folder holds, apart from {@link SystemFiles}. */
  static List<FileInfo> children(FileStore files, String folder) {
    try {
      List<FileInfo> children = new ArrayList<>(files.children(folder));
      children.removeIf(SystemFiles::isSystemFile);
      return children;
    } catch (IOException e) {
      throw FileStore.failure("list", folder, e);
    }
  }

  private void walk(FileStore files, String folder, Set<String> above, List<FileInfo> into) {
    List<FileInfo> children = children(files, folder);
    if (!descends || children.stream().noneMatch(FileInfo::isFolder)) {
      into.addAll(children);
      return;
    }
    // A link back to a folder above would never end.
    String canonical = canonical(files, folder);
    if (above.add(canonical)) {
      for (FileInfo child : children) {
        into.add(child);
        if (child.isFolder()) {
          walk(files, child.path(), above, into);
        }
      }
      above.remove(canonical);
    }
  }

  private static String canonical(FileStore files, String folder) {
    try {
      return files.canonical(folder);
    } catch (IOException e) {
      throw FileStore.failure("list", folder, e);
    }
  }

  private static Predicate<String> compile(String pattern) {
    try {
      return Pattern.compile(pattern).asMatchPredicate();
    } catch (PatternSyntaxException e) {
      throw new MainBeamException(
              BAD_SETTING,
              "the wildcard %s is no regular expression: %s"
                  .formatted(MainBeamException.quote(pattern), e.getDescription()))
          .withFix("write .*\\.csv for all names that end in .csv");
    }
  }
}
