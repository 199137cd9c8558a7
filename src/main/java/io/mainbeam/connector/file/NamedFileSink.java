package io.mainbeam.connector.file;

import io.mainbeam.connector.file.FileOutput.NewFile;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.Staging;
import io.mainbeam.plan.CommitContext;
import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Sink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes files under exactly their names. Workers write parts, which the commit joins.
 *
 * @param index given once a run has begun whose rows name the files
 */
public record NamedFileSink(
    FileStore files,
    String kind,
    OutputPaths paths,
    FileContent content,
    @Nullable DirectoryIndex index)
    implements FileSink, Effect {
  public NamedFileSink(FileStore files, String kind, OutputPaths paths, FileContent content) {
    this(files, kind, paths, content, null);
  }

  @Override
  public Effect begin(Context context) {
    return paths instanceof OutputPaths.FromField
        ? new NamedFileSink(
            files, kind, paths, content, DirectoryIndex.create(files, context.temporaryLocation()))
        : this;
  }

  @Override
  public String target() {
    return paths.target();
  }

  @Override
  public String describe() {
    return kind + " " + target();
  }

  @Override
  public String identity() {
    return paths instanceof OutputPaths.FromField ? target() : FileSink.super.identity();
  }

  @Override
  public void check(Set<String> inputs) {
    if (!(paths instanceof OutputPaths.FromField)) {
      FileCommit.resolveTarget(files, target());
      if (!content.appends()) {
        new InputFiles(files, inputs).checkNotRead(target());
      }
    }
  }

  @Override
  public boolean replacesRows(boolean hasNewRows) {
    if (content.appends()) {
      return false;
    }
    if (paths instanceof OutputPaths.FromField) {
      return hasNewRows;
    }
    try {
      for (String path : paths.listParts(files, 0)) {
        if (hasRows(path)) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw FileStore.failure("read", target(), e);
    }
  }

  /**
   * A file has none if it is empty, or holds what this sink writes for no rows, such as a header.
   */
  private boolean hasRows(String path) throws IOException {
    ByteArrayOutputStream withoutRows = new ByteArrayOutputStream();
    if (content.writesEmptyFile()) {
      content.join(files, path, 0, List.of(), withoutRows);
    }
    try (InputStream in = files.open(path, 0)) {
      byte[] start = in.readNBytes(withoutRows.size() + 1);
      return start.length > 0 && !Arrays.equals(start, withoutRows.toByteArray());
    }
  }

  @Override
  public Sink.Writer open(String runId) {
    return new SegmentWriter(this, runId);
  }

  /** Creates a part that starts with rows for the file {@code path}. */
  PartStream createPart(String runId, String path) {
    String resolved = FileCommit.resolveTarget(files, path);
    String directory = FileStore.folderOf(resolved);
    indexDirectories(List.of(directory));
    PartStream part =
        new PartStream(files, new Staging(files, runId, directory).createPath(), content::store);
    try {
      // The rows of a private file must not be readable while they are staged.
      files.copyPermissions(resolved, part.path());
    } catch (IOException e) {
      part.abort();
      throw FileStore.failure("write", path, e);
    }
    return part;
  }

  @Override
  public void prepare(List<String> parts, CommitContext context) {
    Map<String, List<Segment>> segmentsByFile = new LinkedHashMap<>();
    parts.stream()
        .flatMap(Segment::decode)
        .forEach(segment ->
            segmentsByFile
                .computeIfAbsent(segment.target(), path -> new ArrayList<>())
                .add(segment));
    if (segmentsByFile.isEmpty() && content.writesEmptyFile()) {
      segmentsByFile.put(target(), List.of());
    }
    List<NewFile> newFiles = new ArrayList<>();
    segmentsByFile.forEach((path, segments) -> newFiles.add(joinSegments(path, segments)));
    indexDirectories(
        segmentsByFile.keySet().stream()
            .map(path -> FileStore.folderOf(FileCommit.resolveTarget(files, path)))
            .distinct()
            .toList());
    try {
      FileCommit.register(
          files,
          context,
          new FileOutput(
              target(),
              newFiles,
              content.appends(),
              paths.resolveDirectories(files),
              () -> paths.listParts(files, newFiles.size())));
    } catch (IOException e) {
      throw FileStore.failure("publish", target(), e);
    }
  }

  @Override
  public List<String> findDirectories(String runId) {
    try {
      return index != null
          ? index.list()
          : paths.resolveDirectories(files).stream().distinct().toList();
    } catch (IOException | MainBeamException unreachable) {
      return List.of();
    }
  }

  @Override
  public void discard(String runId) {
    FileSink.super.discard(runId);
    if (index != null) {
      index.delete();
    }
  }

  private void indexDirectories(List<String> directories) {
    if (index != null) {
      directories.forEach(index::add);
    }
  }

  private NewFile joinSegments(String path, List<Segment> segments) {
    return new NewFile(
        path,
        null,
        (keptBytes, out) -> {
          if (keptBytes > 0) {
            Segment.copy(files, path, 0, keptBytes, out);
          }
          content.join(files, path, keptBytes, segments, out);
        });
  }
}
