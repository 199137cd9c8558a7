package io.mainbeam.files;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * The cluster's own file systems, which know its role, its keys and its endpoints. It needs
 * Hadoop's client.
 */
public final class HadoopStorage implements Storage {
  private final Configuration configuration = new Configuration();

  /** The settings go over those of this machine's site files. */
  public HadoopStorage(Map<String, String> settings) {
    settings.forEach(configuration::set);
  }

  /**
   * The settings that differ from Hadoop's defaults, for workers that lack the driver's site files.
   */
  public Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    for (Map.Entry<String, String> entry : configuration) {
      String[] sources = configuration.getPropertySources(entry.getKey());
      if (sources != null && !sources[sources.length - 1].endsWith("-default.xml")) {
        settings.put(entry.getKey(), entry.getValue());
      }
    }
    return settings;
  }

  /** Hadoop's HTTP file system gives no sizes, so its files would read as empty. */
  public boolean knows(String scheme) {
    try {
      return !scheme.startsWith("http")
          && FileSystem.getFileSystemClass(scheme, configuration) != null;
    } catch (IOException | RuntimeException | LinkageError notInstalled) {
      return false;
    }
  }

  @Override
  public String canonical(String path) throws IOException {
    return system(path).makeQualified(new Path(path)).toString();
  }

  @Override
  public Optional<FileInfo> find(String path) throws IOException {
    try {
      return Optional.of(describe(system(path).getFileStatus(new Path(path))));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  @Override
  public List<FileInfo> children(String folder, String prefix) throws IOException {
    return find(folder).filter(FileInfo::isFolder).isEmpty()
        ? List.of()
        : Stream.of(system(folder).listStatus(new Path(folder)))
            .map(HadoopStorage::describe)
            .filter(child -> child.name().startsWith(prefix))
            .toList();
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    FSDataInputStream stream = system(path).open(new Path(path));
    if (offset > 0) {
      stream.seek(offset);
    }
    return stream;
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return system(path).create(new Path(path));
  }

  /** On an object store each rename is a copy, so several run at once. */
  @Override
  public void rename(List<String> from, List<String> to) throws IOException {
    // An exception would end the stream while other renames still run, concurrently with a
    // rollback.
    Queue<Exception> failures = new ConcurrentLinkedQueue<>();
    IntStream.range(0, from.size())
        .parallel()
        .filter(file -> failures.isEmpty())
        .forEach(file -> {
          try {
            replace(system(from.get(file)), new Path(from.get(file)), new Path(to.get(file)));
          } catch (IOException | RuntimeException e) {
            failures.add(e);
          }
        });
    if (!failures.isEmpty()) {
      throw new IOException(failures.element().getMessage(), failures.element());
    }
  }

  @Override
  public void copyPermissions(String from, String to) throws IOException {
    FileSystem system = system(from);
    if (system.hasPathCapability(new Path(to), CommonPathCapabilities.FS_PERMISSIONS)
        && system.exists(new Path(from))) {
      FileStatus expected = system.getFileStatus(new Path(from));
      system.setPermission(new Path(to), expected.getPermission());
      try {
        system.setOwner(new Path(to), null, expected.getGroup());
      } catch (AccessControlException notPermitted) {
        // Only a member can assign a group.
      }
    }
  }

  @Override
  public void delete(List<String> paths) throws IOException {
    for (String path : paths) {
      system(path).delete(new Path(path), false);
    }
  }

  @Override
  public void deleteFolder(String folder) throws IOException {
    system(folder).delete(new Path(folder), true);
  }

  /**
   * Only HDFS replaces a file in one step. Elsewhere the old one stands aside until the new one is
   * there.
   */
  private void replace(FileSystem system, Path from, Path to) throws IOException {
    system.mkdirs(to.getParent());
    if (!system.exists(to)) {
      move(system, from, to);
    } else if ("hdfs".equals(system.getUri().getScheme())) {
      FileContext.getFileContext(system.getUri(), configuration)
          .rename(from, to, Options.Rename.OVERWRITE);
    } else {
      // Hadoop would parse a colon in a child's name as the end of a URI scheme.
      Path aside = new Path(to.getParent(), FileStore.HIDDEN + UUID.randomUUID());
      move(system, to, aside);
      try {
        move(system, from, to);
      } catch (IOException e) {
        move(system, aside, to);
        throw e;
      }
      system.delete(aside, false);
    }
  }

  private static void move(FileSystem system, Path from, Path to) throws IOException {
    if (!system.rename(from, to)) {
      throw new IOException("%s could not be renamed to %s".formatted(from, to));
    }
  }

  private FileSystem system(String path) throws IOException {
    return new Path(path).getFileSystem(configuration);
  }

  private static FileInfo describe(FileStatus file) {
    return new FileInfo(
        file.getPath().toString(), file.getLen(), file.getModificationTime(), file.isDirectory());
  }
}
