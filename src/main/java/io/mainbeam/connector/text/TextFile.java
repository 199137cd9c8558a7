package io.mainbeam.connector.text;

import static io.mainbeam.error.ErrorCode.BAD_FILE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import com.google.common.io.CharSource;
import io.mainbeam.connector.file.Charsets;
import io.mainbeam.connector.file.Packing;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.List;

/**
 * One file, whose records stand from {@code start} up to {@code end}. Offsets count bytes after any
 * decompression and recoding.
 *
 * @param headerLines the cells of the header lines; a line that cannot be tokenized has none
 * @param leadingWidth the cell count of the last header line or, without one, of the first record
 */
record TextFile(
    FileStore store,
    FileInfo info,
    TextLayout layout,
    long start,
    long end,
    List<List<String>> headerLines,
    int leadingWidth) {
  private static final int ASSUMED_COMPRESSION = 10;

  /** The whole file, with its header and footer. */
  TextFile(FileStore store, FileInfo info, TextLayout layout) {
    this(store, info, layout, 0, Long.MAX_VALUE, List.of(), 0);
  }

  String path() {
    return info.path();
  }

  /** The cells of the last header line. */
  List<String> header() {
    return headerLines.isEmpty() ? List.of() : headerLines.get(headerLines.size() - 1);
  }

  /** The number of cells that each record should have. */
  int expectedWidth() {
    return Math.max(layout.fields().size(), leadingWidth);
  }

  boolean isSplittable() {
    return isSeekable() && !layout.lines().mayStop();
  }

  long estimatedSize() {
    return isCompressed() ? ASSUMED_COMPRESSION * info.size() : info.size();
  }

  /** The encoding of the bytes that {@link #open} gives. */
  Charset charset() {
    return layout.recodesFiles() ? UTF_8 : Charset.forName(layout.options().charset());
  }

  TextFile with(TextLayout other) {
    return new TextFile(store, info, other, start, end, headerLines, leadingWidth);
  }

  TextFile withEnd(long newEnd) {
    return new TextFile(store, info, layout, start, newEnd, headerLines, leadingWidth);
  }

  TextFile withLeadingWidth(int cellCount) {
    return new TextFile(store, info, layout, start, end, headerLines, cellCount);
  }

  InputStream open(long offset) throws IOException {
    if (isSeekable()) {
      return ByteStreams.limit(store.open(path(), offset), Math.max(0, end - offset));
    }
    InputStream bytes = layout.options().packing().open(store, path());
    InputStream text = ByteStreams.limit(layout.recodesFiles() ? recode(bytes) : bytes, end);
    ByteStreams.exhaust(ByteStreams.limit(text, offset));
    return text;
  }

  /**
   * Gives {@code path:line}. It reads the file again, so that nothing counts lines until an error
   * needs one.
   */
  String locate(long offset) {
    if (layout.isGlimpse()) {
      return path();
    }
    try (InputStream stream = open(0)) {
      byte[] chunk = new byte[layout.bufferBytes()];
      long line = 1;
      byte previous = 0;
      for (long left = offset; left > 0; left -= chunk.length) {
        int count = stream.readNBytes(chunk, 0, (int) Math.min(left, chunk.length));
        for (int at = 0; at < count; at++) {
          if (chunk[at] == '\r' || (chunk[at] == '\n' && previous != '\r')) {
            line++;
          }
          previous = chunk[at];
        }
      }
      return path() + ":" + line;
    } catch (IOException e) {
      return path() + " at byte " + offset;
    }
  }

  MainBeamException error(long offset, String problem) {
    return new MainBeamException(BAD_FILE, locate(offset) + ": " + problem);
  }

  private boolean isCompressed() {
    return layout.options().packing() != Packing.NONE || store.isCompressed(path());
  }

  private boolean isSeekable() {
    return !isCompressed() && !layout.recodesFiles();
  }

  private InputStream recode(InputStream bytes) throws IOException {
    return new CharSource() {
      @Override
      public Reader openStream() {
        Reader text = Charsets.strictReader(bytes, layout.options().charset());
        Printout printout = layout.options().printout();
        return printout == null ? text : printout.records(text);
      }
    }.asByteSource(UTF_8).openStream();
  }
}
