package io.mainbeam.beam;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.IncompleteCommits;
import io.mainbeam.files.LocalStorage;
import io.mainbeam.files.Storage;
import io.mainbeam.files.VfsPaths;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.InvalidPathException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.io.Compression;

/** Files on any storage that a job can reach, and Beam's codecs for the compressed ones. */
public final class BeamFiles implements FileStore {
  private static final long serialVersionUID = 1;

  private interface Call<T> {
    T on(Storage storage, String absolutePath) throws IOException;
  }

  private interface Action {
    void on(Storage storage) throws IOException;
  }

  private final Storages storages;

  public BeamFiles() {
    this(Map.of());
  }

  /** The options set up Beam's cloud clients, as {@code awsRegion} does. */
  public BeamFiles(Map<String, String> beamOptions) {
    storages = new Storages(beamOptions);
  }

  @Override
  public String absolute(String path) {
    VfsPaths.checkScheme(path);
    String plain = path.startsWith("/") ? path : path.replaceFirst("(?i)^file:(//)?", "");
    if (FileStore.schemeOf(plain).isEmpty()) {
      String whole = new File(plain).getAbsolutePath().replace("/./", "/");
      if (!LocalStorage.canSpell(whole)) {
        throw misspelt(whole);
      }
      return whole;
    }
    try {
      // Hadoop fills in the default name node, which a worker may not know.
      return storages.of(plain) instanceof ObjectStorage ? plain : canonical(plain);
    } catch (IOException | IllegalArgumentException e) {
      throw FileStore.failure("reach", plain, e);
    }
  }

  @Override
  public String canonical(String path) throws IOException {
    return FileStore.schemeOf(path).isPresent()
        ? storages.of(path).canonical(path)
        : call(path, Storage::canonical);
  }

  @Override
  public Optional<FileInfo> find(String path) throws IOException {
    return call(path, Storage::find);
  }

  @Override
  public List<FileInfo> children(String directory, String prefix) throws IOException {
    return ordered(call(directory, (storage, path) -> storage.children(path, prefix)));
  }

  /** What a run has not published yet, or a killed one has left, is no input. */
  @Override
  public List<FileInfo> match(String pattern) throws IOException {
    return ordered(call(pattern, Storage::match)).stream()
        .filter(file -> pattern.contains(HIDDEN) || !file.path().contains(HIDDEN))
        .filter(file ->
            pattern.contains(IncompleteCommits.MARKER_PREFIX) || !IncompleteCommits.isMarker(file))
        .toList();
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    return call(path, (storage, file) -> storage.open(file, offset));
  }

  @Override
  public boolean isCompressed(String path) {
    return Compression.AUTO.isCompressed(path);
  }

  @Override
  public InputStream openDecompressed(String path) throws IOException {
    Compression compression = Compression.detect(path);
    if (compression == Compression.LZO || compression == Compression.LZOP) {
      throw new MainBeamException(
              NOT_SUPPORTED, "LZO files such as %s are not supported".formatted(path))
          .withFix("use gzip, bzip2, zstd or snappy");
    }
    InputStream stored = open(path, 0);
    return compression == Compression.UNCOMPRESSED
        ? stored
        : Channels.newInputStream(compression.readDecompressed(Channels.newChannel(stored)));
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return call(path, Storage::create);
  }

  @Override
  public void rename(List<String> from, List<String> to) throws IOException {
    act(from, storage -> storage.rename(absolute(from), absolute(to)));
  }

  @Override
  public void preserve(List<String> from, List<String> to) throws IOException {
    act(from, storage -> storage.preserve(absolute(from), absolute(to)));
  }

  @Override
  public void checkTarget(String path) throws IOException {
    act(List.of(path), storage -> storage.checkTarget(absolute(path)));
  }

  @Override
  public void copyPermissions(String from, String to) throws IOException {
    act(List.of(from), storage -> storage.copyPermissions(absolute(from), absolute(to)));
  }

  @Override
  public void delete(List<String> paths) throws IOException {
    act(paths, storage -> storage.delete(absolute(paths)));
  }

  @Override
  public void deleteFolder(String folder) throws IOException {
    act(List.of(folder), storage -> storage.deleteFolder(absolute(folder)));
  }

  private List<String> absolute(List<String> paths) {
    return paths.stream().map(this::absolute).toList();
  }

  /** The paths lie on one storage. */
  private void act(List<String> paths, Action action) throws IOException {
    if (!paths.isEmpty()) {
      call(
          paths.get(0),
          (storage, first) -> {
            action.on(storage);
            return first;
          });
    }
  }

  /** The clouds' clients report a refusal or a missing credential unchecked. */
  private <T> T call(String path, Call<T> call) throws IOException {
    String absolute = absolute(path);
    try {
      return call.on(storages.of(absolute), absolute);
    } catch (MainBeamException e) {
      throw e;
    } catch (RuntimeException e) {
      if (e instanceof InvalidPathException invalid && !LocalStorage.canSpell(invalid.getInput())) {
        throw misspelt(invalid.getInput());
      }
      throw new IOException(e.getMessage(), e);
    }
  }

  private static MainBeamException misspelt(String path) {
    return LocalStorage.misspelt("the path " + MainBeamException.withoutControls(path));
  }

  private static List<FileInfo> ordered(List<FileInfo> files) {
    return files.stream().sorted(Comparator.comparing(FileInfo::path)).toList();
  }
}
