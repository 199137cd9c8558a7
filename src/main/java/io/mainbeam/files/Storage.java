package io.mainbeam.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** What a kind of file system does. Paths are absolute, and listings are in any order. */
public interface Storage {
  /** The one name that a file has, whichever links and parent folders its path goes through. */
  String canonical(String path) throws IOException;

  /** The file or folder at a literal path. */
  Optional<FileInfo> find(String path) throws IOException;

  /** The files and folders directly in a folder; none if there is no such folder. */
  default List<FileInfo> children(String folder) throws IOException {
    return children(folder, "");
  }

  /**
   * The files and subdirectories directly in a directory whose names start with a literal prefix.
   */
  List<FileInfo> children(String directory, String prefix) throws IOException;

  /** The files directly in a folder whose names start with a literal prefix. */
  default List<FileInfo> list(String folder, String prefix) throws IOException {
    return children(folder, prefix).stream().filter(file -> !file.isFolder()).toList();
  }

  /** The files that a path or a wildcard pattern names. Folders are left out. */
  default List<FileInfo> match(String pattern) throws IOException {
    return Wildcards.match(this, pattern);
  }

  /** The file's bytes as stored, from an offset. */
  InputStream open(String path, long offset) throws IOException;

  /** Creates a file, and the folders above it. */
  OutputStream create(String path) throws IOException;

  /** Renames each file to its partner, replacing whatever is there. */
  void rename(List<String> from, List<String> to) throws IOException;

  /**
   * Keeps each file's content under a new path, before the file is replaced. A storage that can
   * link or copy cheaply leaves the file in its directory, so that readers never find it absent.
   */
  default void preserve(List<String> from, List<String> to) throws IOException {
    rename(from, to);
  }

  /** Fails if no regular file can have this path. It changes nothing. */
  default void checkTarget(String path) throws IOException {}

  /** Gives {@code to} the permissions of {@code from}, if that exists and the storage has any. */
  default void copyPermissions(String from, String to) throws IOException {}

  /** Deletes those of the files that exist. */
  void delete(List<String> paths) throws IOException;

  /** Deletes a folder and the files directly in it. */
  void deleteFolder(String folder) throws IOException;
}
