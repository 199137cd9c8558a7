package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Bytes;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileStore;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Vector;
import io.mainbeam.value.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows as text, and how that is stored.
 *
 * @param entryEnding takes the place of {@code .zip} in the name of an archive's one file
 * @param lineEnd terminates an existing last line that lacks a terminator, before text is appended
 */
public record TextContent(
    RowEncoder.Factory rows,
    Frame frame,
    String charset,
    Packing packing,
    String entryEnding,
    boolean appends,
    String lineEnd)
    implements FileContent {
  private static final int MAX_CHARACTER_BYTES = 4;
  private static final int READ_BYTES = 64 << 10;

  /**
   * The text around the rows.
   *
   * @param header starts a file, but not what is appended to one
   * @param whenEmpty follows the header if there are no rows; null means that no file is written
   * @param single if given, it stands around a row that is the only one
   */
  public record Frame(
      String header,
      String opening,
      String between,
      String closing,
      @Nullable String whenEmpty,
      @Nullable Frame single)
      implements Serializable {
    public Frame(
        String header, String opening, String between, String closing, @Nullable String whenEmpty) {
      this(header, opening, between, closing, whenEmpty, null);
    }

    public Frame forOneRow() {
      return requireNonNullElse(single, this);
    }
  }

  @Override
  public boolean writesEmptyFile() {
    return frame.whenEmpty() != null;
  }

  @Override
  public FileContent.Encoder start(PartStream part) {
    RowEncoder encoder = rows.create();
    byte[] between = frame.between().getBytes(UTF_8);
    return new FileContent.Encoder() {
      private boolean hasRow;

      @Override
      public void write(Vector[] cells, int from, int to) {
        if (between.length == 0) {
          encoder.encodeAll(cells, from, to, part);
          return;
        }
        for (int row = from; row < to; row++) {
          ByteSink out = part.nextRow();
          if (hasRow) {
            out.put(between);
          }
          hasRow = true;
          encoder.encode(cells, row, out);
        }
      }
    };
  }

  @Override
  public void join(
      FileStore files, String path, long keptBytes, List<Segment> segments, OutputStream stored)
      throws IOException {
    boolean continues = keptBytes > 0;
    if (continues && packing == Packing.ZIP) {
      throw new IOException("rows cannot be appended to a zip archive");
    }
    String entry = FileStore.nameOf(path).replaceFirst("\\.zip$", "") + entryEnding;
    Frame around = segments.size() == 1 && segments.get(0).rows() == 1 ? frame.forOneRow() : frame;
    try (OutputStream out = packing.packsPieces() ? stored : packing.pack(stored, entry)) {
      // UTF-16 starts with a byte order mark, but only once in a file.
      store(continues ? "" : (isMarked() ? "\uFEFF" : "") + frame.header(), out);
      boolean addsText = !segments.isEmpty() || !requireNonNull(frame.whenEmpty()).isEmpty();
      if (continues && addsText && !lineEnd.isEmpty() && !endsLine(files, path, keptBytes)) {
        store(lineEnd, out);
      }
      for (int index = 0; index < segments.size(); index++) {
        store(index == 0 ? around.opening() : around.between(), out);
        segments.get(index).copy(files, out);
      }
      store(segments.isEmpty() ? requireNonNull(frame.whenEmpty()) : around.closing(), out);
    }
  }

  /** Writes some UTF-8 as a piece that can be joined to others. */
  @Override
  public void store(byte[] text, int length, OutputStream out) throws IOException {
    ByteBuffer encoded = encode(text, length);
    if (packing == Packing.GZIP) {
      ByteArrayOutputStream member = new ByteArrayOutputStream();
      try (OutputStream packed = packing.pack(member, "")) {
        packed.write(encoded.array(), encoded.arrayOffset(), encoded.limit());
      }
      member.writeTo(out);
    } else {
      out.write(encoded.array(), encoded.arrayOffset(), encoded.limit());
    }
  }

  private void store(String text, OutputStream out) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    store(bytes, bytes.length, out);
  }

  /** Whether the existing file is empty or ends with a line terminator. */
  private boolean endsLine(FileStore files, String path, long size) throws IOException {
    byte[] tail = new byte[0];
    try (InputStream in =
        packing == Packing.NONE
            ? files.open(path, Math.max(0, size - MAX_CHARACTER_BYTES))
            : packing.open(files, path)) {
      for (byte[] chunk = in.readNBytes(READ_BYTES);
          chunk.length > 0;
          chunk = in.readNBytes(READ_BYTES)) {
        byte[] joined = Bytes.concat(tail, chunk);
        tail =
            Arrays.copyOfRange(
                joined, Math.max(0, joined.length - MAX_CHARACTER_BYTES), joined.length);
      }
    }
    for (byte terminator : new byte[] {'\n', '\r'}) {
      ByteBuffer encoded = encode(new byte[] {terminator}, 1);
      int start = tail.length - encoded.limit();
      if (start >= 0 && ByteBuffer.wrap(tail, start, encoded.limit()).equals(encoded)) {
        return true;
      }
    }
    return tail.length == 0;
  }

  private boolean isMarked() {
    return charset.equals(StandardCharsets.UTF_16.name());
  }

  private ByteBuffer encode(byte[] text, int length) {
    Charset target = isMarked() ? StandardCharsets.UTF_16BE : Charset.forName(charset);
    if (target.equals(UTF_8) || (Words.isAscii(text, 0, length) && Charsets.extendsAscii(target))) {
      return ByteBuffer.wrap(text, 0, length);
    }
    String decoded = new String(text, 0, length, UTF_8);
    CharBuffer characters = CharBuffer.wrap(decoded.toCharArray());
    try {
      return target.newEncoder().encode(characters);
    } catch (CharacterCodingException e) {
      int at = characters.position();
      throw new MainBeamException(
              BAD_VALUE,
              "%s has no character %s, which stands in %s"
                  .formatted(
                      charset,
                      MainBeamException.quote(Character.toString(decoded.codePointAt(at))),
                      MainBeamException.quote(
                          decoded
                              .substring(decoded.lastIndexOf('\n', at) + 1)
                              .lines()
                              .findFirst()
                              .orElse(""))))
          .withFix("write the file as UTF-8");
    }
  }
}
