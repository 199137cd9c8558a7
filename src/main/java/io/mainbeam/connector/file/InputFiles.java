package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileStore;
import java.io.IOException;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The files that a job reads, by resolved identity. No output may replace or delete one. */
public final class InputFiles {
  private final FileStore files;
  private final Set<String> identities = new TreeSet<>();

  public InputFiles(FileStore files, Collection<String> paths) {
    this.files = files;
    paths.forEach(path -> identities.add(identify(files, path)));
  }

  /** Like {@link FileStore#identify}, with an error for the user. */
  public static String identify(FileStore files, String path) {
    try {
      return files.identify(path);
    } catch (IOException e) {
      throw FileStore.failure("resolve", path, e);
    }
  }

  void checkNotRead(String path) {
    if (identities.contains(identify(files, path))) {
      throw reject(path);
    }
  }

  /** Fails if the job reads a file in {@code directory} whose name the output owns. */
  public void checkNoneRead(String directory, Predicate<String> isOwned) {
    String parent = FileStore.join(identify(files, directory), "");
    for (String input : identities) {
      if (FileStore.folderOf(input).equals(parent) && isOwned.test(FileStore.nameOf(input))) {
        throw reject(input);
      }
    }
  }

  private static MainBeamException reject(String path) {
    return new MainBeamException(
            BAD_SETTING, "writing %s would replace a file that the job reads".formatted(path))
        .withFix("write to another name or directory");
  }
}
