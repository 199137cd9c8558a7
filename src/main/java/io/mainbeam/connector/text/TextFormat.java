package io.mainbeam.connector.text;

import io.mainbeam.connector.file.FileFormat;
import io.mainbeam.connector.file.FileList;
import io.mainbeam.connector.file.FileRange;
import io.mainbeam.connector.text.Tokenizer.Outcome;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Spans;
import java.io.IOException;
import java.util.Optional;

/**
 * Text files as a String column for each cell, any deferred width error, and the records' offsets.
 */
record TextFormat(FileStore store, TextLayout layout) implements FileFormat {
  private static final int SAMPLE_BYTES = 64 << 10;

  /** Workers check every file; checking one here finds most mistakes before launch. */
  FileList checkFirst(FileList files) {
    for (FileInfo file : files.found()) {
      if (file.size() > 0) {
        try {
          open(file);
        } catch (IOException e) {
          throw FileStore.failure("read", file.path(), e);
        }
        break;
      }
    }
    return files;
  }

  @Override
  public String name() {
    return "text";
  }

  @Override
  public boolean splits(FileInfo file) {
    return new TextFile(store, file, layout).isSplittable();
  }

  @Override
  public long expandedSize(FileInfo file) {
    return new TextFile(store, file, layout).estimatedSize();
  }

  @Override
  public FileFormat forGlimpses() {
    return new TextFormat(store, layout.forGlimpses());
  }

  /** Measures the file's start. Every value counts at least one byte. */
  @Override
  public double share(FileInfo info, int[] columns) throws IOException {
    Optional<TextFile> file = columns.length == 0 ? Optional.empty() : open(info);
    if (file.isEmpty()) {
      return columns.length;
    }
    int width = layout.fields().size();
    long start = file.get().start();
    long used = 0;
    try (RecordCursor cursor = RecordCursor.atLineFrom(file.get(), start)) {
      while (!cursor.isAtEnd() && (used == 0 || cursor.offset() - start < SAMPLE_BYTES)) {
        Outcome outcome = cursor.next();
        if (!outcome.isComplete()) {
          throw cursor.failure(outcome);
        }
        if (outcome == Outcome.BLANK_LINE) {
          continue;
        }
        for (int column : columns) {
          long span = column < Math.min(width, cursor.cellCount()) ? cursor.cells()[column] : 0;
          used += column >= width ? Long.BYTES : 1 + Spans.end(span) - Spans.start(span);
        }
      }
      // A file of nothing but margins says nothing about the others.
      return used == 0 ? 1 : (double) used / Math.max(1, cursor.offset() - start);
    }
  }

  @Override
  public void read(FileRange range, int[] columns, int blockRows, Source.Receiver receiver)
      throws IOException {
    if (range.file().size() == 0) {
      return;
    }
    // Every range checks its file's start, so that the cause is named whichever of them fails
    // first.
    Optional<TextFile> file = open(range.file());
    if (file.isPresent()) {
      new RangeReader(
              new TextRange(file.get(), range.start(), range.length()),
              columns,
              blockRows,
              receiver)
          .read();
    } else if (range.start() == 0) {
      receiver.note("bad files skipped", 1);
    }
  }

  /** The file's records, checked; none if it is to be skipped. */
  private Optional<TextFile> open(FileInfo info) throws IOException {
    TextFile whole = new TextFile(store, info, layout);
    if (layout.options().skipsBadFiles()) {
      try {
        whole.open(0).close();
      } catch (IOException e) {
        return Optional.empty();
      }
    }
    TextFile file = RecordWidth.measure(Margins.cutOff(whole));
    if (!layout.isGlimpse()) {
      LayoutCheck.check(file);
    }
    return Optional.of(file);
  }
}
