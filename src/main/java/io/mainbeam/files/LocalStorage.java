package io.mainbeam.files;

import static io.mainbeam.error.ErrorCode.BAD_ARGUMENT;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import io.mainbeam.error.MainBeamException;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of this machine, and of whatever it has mounted. */
public final class LocalStorage implements Storage {
  private static final int MAX_SYMBOLIC_LINKS = 40;
  private static final Charset OF_NAMES = Charset.forName(System.getProperty("sun.jnu.encoding"));

  /**
   * Whether Java, which takes their encoding from the locale, keeps some text whole in a file's
   * name or an argument.
   */
  public static boolean canSpell(String text) {
    return CharMatcher.ascii().matchesAllOf(text)
        || (text.indexOf('\uFFFD') < 0 && OF_NAMES.newEncoder().canEncode(text));
  }

  public static MainBeamException misspelt(String what) {
    return new MainBeamException(
            BAD_ARGUMENT,
            "%s has letters that the locale's encoding, %s, cannot spell".formatted(what, OF_NAMES))
        .withFix("write it in UTF-8, and start Java with LC_ALL=C.UTF-8");
  }

  @Override
  public String canonical(String path) throws IOException {
    File file = new File(path).getCanonicalFile();
    // That resolves no link whose target is absent.
    for (int count = 0; Files.isSymbolicLink(file.toPath()); count++) {
      if (count == MAX_SYMBOLIC_LINKS) {
        throw new IOException(path + " has too many levels of symbolic links");
      }
      Path link = file.toPath();
      file = link.resolveSibling(Files.readSymbolicLink(link)).toFile().getCanonicalFile();
    }
    return file.getPath();
  }

  @Override
  public Optional<FileInfo> find(String path) {
    return Optional.of(new File(path)).filter(File::exists).map(LocalStorage::describe);
  }

  @Override
  public List<FileInfo> children(String folder, String prefix) throws IOException {
    File[] files = new File(folder).listFiles((parent, name) -> name.startsWith(prefix));
    if (files == null && new File(folder).isDirectory()) {
      throw new IOException(folder + " may not be read");
    }
    return files == null ? List.of() : Stream.of(files).map(LocalStorage::describe).toList();
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    InputStream stream = new FileInputStream(path);
    stream.skipNBytes(offset);
    return stream;
  }

  @Override
  public OutputStream create(String path) throws IOException {
    Files.createDirectories(requireNonNull(Path.of(path).getParent()));
    return new FileOutputStream(path);
  }

  @Override
  public void rename(List<String> from, List<String> to) throws IOException {
    for (int file = 0; file < from.size(); file++) {
      Path target = Path.of(to.get(file));
      Files.createDirectories(requireNonNull(target.getParent()));
      Files.move(Path.of(from.get(file)), target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void preserve(List<String> from, List<String> to) throws IOException {
    for (int index = 0; index < from.size(); index++) {
      try {
        Files.createLink(Path.of(to.get(index)), Path.of(from.get(index)));
      } catch (FileSystemException | UnsupportedOperationException noHardLink) {
        rename(List.of(from.get(index)), List.of(to.get(index)));
      }
    }
  }

  @Override
  public void checkTarget(String path) throws IOException {
    Path target = Path.of(path);
    Path ancestor = target;
    while (!Files.exists(ancestor) && ancestor.getParent() != null) {
      ancestor = ancestor.getParent();
    }
    if (ancestor.equals(target)) {
      if (!Files.isRegularFile(target)) {
        throw new IOException(
            Files.isDirectory(target) ? "it is a directory" : "it is not a regular file");
      }
    } else if (!Files.isDirectory(ancestor)) {
      throw new IOException(ancestor + " is not a directory");
    } else {
      for (Path name : ancestor.relativize(target)) {
        checkName(ancestor.resolve(name));
      }
    }
  }

  /** Only the file system knows its limits on a name, and a lookup applies them. */
  private static void checkName(Path path) throws IOException {
    try {
      Files.readAttributes(path, BasicFileAttributes.class);
    } catch (NoSuchFileException | AccessDeniedException e) {
      // The name is valid, and the workers may have permissions that the launcher lacks.
    } catch (FileSystemException e) {
      throw new IOException(e.getReason(), e);
    }
  }

  @Override
  public void copyPermissions(String from, String to) throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(Path.of(to), PosixFileAttributeView.class);
    if (view == null || !Files.exists(Path.of(from))) {
      return;
    }
    PosixFileAttributes expected = Files.readAttributes(Path.of(from), PosixFileAttributes.class);
    PosixFileAttributes actual = view.readAttributes();
    if (!actual.permissions().equals(expected.permissions())) {
      view.setPermissions(expected.permissions());
    }
    try {
      if (!actual.group().equals(expected.group())) {
        view.setGroup(expected.group());
      }
      if (!actual.owner().equals(expected.owner())) {
        view.setOwner(expected.owner());
      }
    } catch (FileSystemException notPermitted) {
      // Only a member can assign a group, and only root an owner.
    }
  }

  @Override
  public void delete(List<String> paths) throws IOException {
    for (String path : paths) {
      Files.deleteIfExists(Path.of(path));
    }
  }

  @Override
  public void deleteFolder(String folder) throws IOException {
    delete(list(folder, "").stream().map(FileInfo::path).toList());
    delete(List.of(folder));
  }

  private static FileInfo describe(File file) {
    try {
      BasicFileAttributes facts = Files.readAttributes(file.toPath(), BasicFileAttributes.class);
      return new FileInfo(
          file.getPath(), facts.size(), facts.lastModifiedTime().toMillis(), facts.isDirectory());
    } catch (IOException | InvalidPathException e) {
      // It stays in the listing, so that reading it fails by name.
      return FileInfo.unknown(file.getPath());
    }
  }
}
