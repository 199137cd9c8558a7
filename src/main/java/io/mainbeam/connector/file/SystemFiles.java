package io.mainbeam.connector.file;

import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import java.util.regex.Pattern;

/** The lock, metadata and staging files that a wildcard skips. */
final class SystemFiles {
  private static final Pattern NAME =
      Pattern.compile(
          "(~\\$|\\.~lock\\.|\\._|" + Pattern.quote(FileStore.HIDDEN) + ").*|\\.DS_Store",
          Pattern.DOTALL);

  private SystemFiles() {}

  static boolean isSystemFile(FileInfo file) {
    return NAME.matcher(file.name()).matches();
  }
}
