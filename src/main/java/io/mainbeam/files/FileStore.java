package io.mainbeam.files;

import static io.mainbeam.error.ErrorCode.FILE_ACCESS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import io.mainbeam.error.MainBeamException;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Reads and writes files by any path or URI, on the driver and on workers. Listings are ordered by
 * path.
 */
public interface FileStore extends Storage, Serializable {
  /** Starts the names of the files and folders that a run has not published. */
  String HIDDEN = ".mainbeam-";

  /** The form of a path that means the same on every worker. */
  String absolute(String path);

  /**
   * Like {@link #absolute}, for a path from a Hop setting or field: a backslash is a separator and
   * {@code %20} an escape, except in a name that exists as written.
   */
  default String resolve(String path) {
    return VfsPaths.resolve(this, path);
  }

  /** Whether the name's ending says that the file is compressed. */
  boolean isCompressed(String path);

  /** The file's bytes, decompressed if it {@linkplain #isCompressed is compressed}. */
  InputStream openDecompressed(String path) throws IOException;

  /** Returns a string that is equal for all paths of one file. */
  default String identify(String path) throws IOException {
    return canonical(path).replaceFirst("^s3[an]://", "s3://");
  }

  /** Returns the files of a directory that have one of the given names, with one listing. */
  default List<FileInfo> listNamed(String directory, Collection<String> names) throws IOException {
    Set<String> nameSet = Set.copyOf(names);
    return list(directory, names.stream().reduce(Strings::commonPrefix).orElse("")).stream()
        .filter(file -> nameSet.contains(file.name()))
        .toList();
  }

  /** Creates a small text file. */
  default void write(String path, String text) {
    try (OutputStream out = create(path)) {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw failure("write", path, e);
    }
  }

  /** The scheme of a URI, unless the path is a local one. */
  static Optional<String> schemeOf(String path) {
    int end = path.indexOf("://");
    return Optional.of(path.substring(0, Math.max(0, end)).toLowerCase(Locale.ROOT))
        .filter(scheme -> end > 1 && !scheme.equals("file") && scheme.matches("[a-z][-a-z0-9+.]+"));
  }

  /** All of a path but its last name. */
  static String folderOf(String path) {
    return path.substring(0, path.length() - nameOf(path).length());
  }

  static String nameOf(String path) {
    return path.substring(
        Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
  }

  static String join(String folder, String name) {
    return folder.endsWith("/") || folder.endsWith(File.separator)
        ? folder + name
        : folder + "/" + name;
  }

  /** The user's view of an I/O failure. */
  static MainBeamException failure(String action, String path, Exception cause) {
    String reason =
        cause instanceof AccessDeniedException
            ? "Permission denied"
            : requireNonNullElse(
                cause.getMessage(),
                cause instanceof EOFException ? "it ends too early" : cause.toString());
    return new MainBeamException(FILE_ACCESS, "cannot %s %s: %s".formatted(action, path, reason));
  }
}
