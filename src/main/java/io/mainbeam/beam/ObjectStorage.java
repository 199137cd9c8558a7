package io.mainbeam.beam;

import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.Storage;
import io.mainbeam.files.Wildcards;
import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.beam.sdk.io.FileSystemRegistrar;
import org.apache.beam.sdk.io.UnregisteredFileSystem;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * S3 or Cloud Storage, through Beam's client. A folder exists while there is an object below it.
 */
abstract class ObjectStorage implements Storage {
  private final String scheme;
  private final UnregisteredFileSystem<?> system;

  /** {@code scheme} is the one that Beam's client knows; paths may use another, such as s3a. */
  ObjectStorage(String scheme, FileSystemRegistrar registrar, PipelineOptions options) {
    this.scheme = scheme;
    system = new UnregisteredFileSystem<>(registrar.fromOptions(options).iterator().next());
  }

  @Override
  public String canonical(String path) {
    return scheme + path.substring(path.indexOf(':'));
  }

  @Override
  public Optional<FileInfo> find(String path) throws IOException {
    String plain = path.replaceFirst("/+$", "");
    Optional<FileInfo> file = findObject(plain);
    return file.isPresent()
        ? file
        : listPrefix(plain + "/", true, 1).stream().findFirst().map(below -> folder(plain));
  }

  @Override
  public List<FileInfo> children(String directory, String prefix) throws IOException {
    String start = FileStore.join(directory, "");
    Set<FileInfo> children = new HashSet<>();
    for (FileInfo entry : listPrefix(start + prefix, false, Integer.MAX_VALUE)) {
      int end = entry.path().indexOf('/', start.length());
      // Consoles represent an empty directory by an object whose key ends with a slash.
      if (entry.path().length() > start.length() && end != start.length()) {
        children.add(end < 0 ? entry : folder(entry.path().substring(0, end)));
      }
    }
    return List.copyOf(children);
  }

  @Override
  public List<FileInfo> match(String pattern) throws IOException {
    String start = Wildcards.literalStart(pattern);
    String folder = FileStore.folderOf(start);
    String rest = pattern.substring(folder.length());
    if (start.equals(pattern)) {
      return rest.isEmpty() ? List.of() : findObject(pattern).stream().toList();
    }
    Predicate<String> fits = Wildcards.matcher(rest);
    return listPrefix(start, rest.contains("/") || rest.contains("**"), Integer.MAX_VALUE).stream()
        .filter(file ->
            !file.isFolder()
                && (file.path().equals(pattern)
                    || fits.test(file.path().substring(folder.length()))))
        .toList();
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    // Each client has its own way to say that an object is missing, and some say it late.
    FileInfo file =
        findObject(path).orElseThrow(() -> new FileNotFoundException(path + " (No such file)"));
    return offset >= file.size()
        ? InputStream.nullInputStream()
        : Channels.newInputStream(channel(file).position(offset));
  }

  /** The filter closes only once; Beam's S3 channel would fail the second time. */
  @Override
  public OutputStream create(String path) throws IOException {
    return new BufferedOutputStream(Channels.newOutputStream(system.create(canonical(path))));
  }

  @Override
  public void rename(List<String> from, List<String> to) throws IOException {
    preserve(from, to);
    delete(from);
  }

  @Override
  public void preserve(List<String> from, List<String> to) throws IOException {
    system.copy(canonical(from), canonical(to));
  }

  @Override
  public void delete(List<String> paths) throws IOException {
    system.delete(canonical(paths));
  }

  @Override
  public void deleteFolder(String folder) throws IOException {
    delete(list(folder, "").stream().map(FileInfo::path).toList());
  }

  /** An object, or a common prefix, whose key ends with a slash. */
  record Entry(String key, long size, long modified) {}

  /** One response of a listing; {@code nextToken} is null in the last. */
  record Page(List<Entry> entries, @Nullable String nextToken) {}

  /**
   * Lists the keys that start with {@code prefix}, folding those with a later {@code delimiter}.
   */
  abstract Page listPage(
      String bucket, String prefix, @Nullable String delimiter, @Nullable String token)
      throws IOException;

  SeekableByteChannel channel(FileInfo file) throws IOException {
    return (SeekableByteChannel) system.open(canonical(file.path()));
  }

  /** Requests pages until it has {@code minCount} entries. A page may be empty and not the last. */
  private List<FileInfo> listPrefix(String start, boolean isRecursive, int minCount)
      throws IOException {
    String root = start.substring(0, start.indexOf("//") + 2) + getBucket(start) + "/";
    List<FileInfo> found = new ArrayList<>();
    String token = null;
    do {
      Page page = listPage(getBucket(start), getKey(start), isRecursive ? null : "/", token);
      for (Entry entry : page.entries()) {
        found.add(
            new FileInfo(
                root + entry.key(), entry.size(), entry.modified(), entry.key().endsWith("/")));
      }
      token = page.nextToken();
    } while (token != null && found.size() < minCount);
    return found;
  }

  /** Beam's lookup needs no permission to list, but would expand a wildcard character. */
  private Optional<FileInfo> findObject(String path) throws IOException {
    if (getKey(path).isEmpty() || path.endsWith("/")) {
      return Optional.empty();
    }
    if (!Wildcards.literalStart(path).equals(path)) {
      return listPrefix(path, false, 1).stream()
          .filter(file -> file.path().equals(path))
          .findFirst();
    }
    MatchResult result = system.match(List.of(canonical(path))).get(0);
    return result.status() == MatchResult.Status.NOT_FOUND
        ? Optional.empty()
        : result.metadata().stream()
            .findFirst()
            .map(file -> new FileInfo(path, file.sizeBytes(), file.lastModifiedMillis(), false));
  }

  private List<String> canonical(List<String> paths) {
    return paths.stream().map(this::canonical).toList();
  }

  static String getBucket(String path) {
    return path.split("/", 4)[2];
  }

  static String getKey(String path) {
    String[] components = path.split("/", 4);
    return components.length < 4 ? "" : components[3];
  }

  private static FileInfo folder(String path) {
    return new FileInfo(path, 0, 0, true);
  }
}
