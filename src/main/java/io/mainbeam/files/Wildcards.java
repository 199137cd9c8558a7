package io.mainbeam.files;

import com.google.common.base.CharMatcher;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/** Finds the files that a pattern names, folder by folder. */
public final class Wildcards {
  private static final CharMatcher WILDCARD = CharMatcher.anyOf("*?[{");

  private Wildcards() {}

  /** The pattern up to its first wildcard. */
  public static String literalStart(String pattern) {
    int first = WILDCARD.indexIn(pattern);
    return first < 0 ? pattern : pattern.substring(0, first);
  }

  /** Tests the paths, relative to some folder, that a pattern relative to it names. */
  public static Predicate<String> matcher(String pattern) throws IOException {
    try {
      PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + pattern);
      return name -> matcher.matches(Path.of(name));
    } catch (PatternSyntaxException e) {
      throw new IOException("the pattern is not valid: " + e.getDescription(), e);
    }
  }

  static List<FileInfo> match(Storage storage, String pattern) throws IOException {
    String start = literalStart(pattern);
    if (start.equals(pattern)) {
      return storage.find(pattern).filter(file -> !file.isFolder()).stream().toList();
    }
    List<FileInfo> found = new ArrayList<>();
    String folder = FileStore.folderOf(start);
    walk(
        storage,
        folder,
        pattern.substring(folder.length()).replace(File.separatorChar, '/'),
        found);
    return List.copyOf(found);
  }

  private static void walk(Storage storage, String folder, String pattern, List<FileInfo> found)
      throws IOException {
    String[] steps = pattern.split("/+", 2);
    if (steps[0].contains("**")) {
      walkAll(storage, folder, "", matcher(pattern), found);
      return;
    }
    Predicate<String> fits = matcher(steps[0]);
    for (FileInfo child : storage.children(folder)) {
      // A name may hold brackets of its own.
      if (child.isFolder() == (steps.length > 1)
          && (child.name().equals(steps[0]) || fits.test(child.name()))) {
        if (child.isFolder()) {
          walk(storage, child.path(), steps[1], found);
        } else {
          found.add(child);
        }
      }
    }
  }

  private static void walkAll(
      Storage storage, String folder, String above, Predicate<String> fits, List<FileInfo> found)
      throws IOException {
    for (FileInfo child : storage.children(folder)) {
      if (child.isFolder()) {
        walkAll(storage, child.path(), above + child.name() + "/", fits, found);
      } else if (fits.test(above + child.name())) {
        found.add(child);
      }
    }
  }
}
