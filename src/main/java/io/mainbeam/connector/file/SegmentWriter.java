package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static java.util.Objects.requireNonNull;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows to one part, and starts a segment whenever their file changes. */
final class SegmentWriter implements Sink.Writer {
  private final NamedFileSink sink;
  private final String runId;
  private final String defaultTarget;

  private final List<Segment> segments = new ArrayList<>();
  private @Nullable PartStream part;
  private FileContent.@Nullable Encoder encoder;
  private String target = "";
  private long start;
  private long rows;

  SegmentWriter(NamedFileSink sink, String runId) {
    this.sink = sink;
    this.runId = runId;
    defaultTarget = sink.target();
  }

  @Override
  public void write(Block block) {
    Vector[] all = block.columns();
    Vector[] cells = sink.paths().hasPathColumn() ? Arrays.copyOf(all, all.length - 1) : all;
    Vector paths = sink.paths().hasPathColumn() ? all[cells.length] : null;
    for (int from = 0, to; from < block.size(); from = to) {
      to = paths == null ? block.size() : from + 1;
      while (paths != null && to < block.size() && paths.sameAt(to, paths, from)) {
        to++;
      }
      turnTo(paths == null ? defaultTarget : pathOf(paths, from));
      requireNonNull(encoder).write(cells, from, to);
      rows += to - from;
    }
  }

  @Override
  public String finish() {
    if (part != null) {
      endSegment(part);
      part.finish();
    }
    return Segment.encode(segments);
  }

  @Override
  public void abort() {
    if (part != null) {
      part.abort();
    }
  }

  private void turnTo(String path) {
    if (path.equals(target)) {
      return;
    }
    if (part == null) {
      part = sink.createPart(runId, path);
    } else {
      endSegment(part);
    }
    target = path;
    encoder = sink.content().start(part);
  }

  private void endSegment(PartStream stream) {
    requireNonNull(encoder).finish();
    long end = stream.flush();
    segments.add(new Segment(target, stream.path(), start, end - start, rows));
    start = end;
    rows = 0;
  }

  private static String pathOf(Vector paths, int row) {
    if (paths.isNull(row)) {
      throw new MainBeamException(BAD_VALUE, "a row has no file name")
          .withFix("give it one, or filter such rows out first");
    }
    return paths.getText(row);
  }
}
