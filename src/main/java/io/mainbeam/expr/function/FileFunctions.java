package io.mainbeam.expr.function;

import static io.mainbeam.error.ErrorCode.FILE_NOT_FOUND;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.files.FileStore;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/**
 * Functions of the file that each row names, read as stored.
 *
 * @param required whether a missing file is an error; if not, it gives null
 */
public record FileFunctions(FileStore files, boolean required) implements Serializable {
  private static final int SNIFFED_BYTES = 4096;
  private static final int LARGEST_CONTENT = 1 << 30;

  private interface Reading extends Serializable {
    Object read(InputStream content) throws IOException;
  }

  public Expression crc32(Expression path) {
    return call("file_crc32", INTEGER, path, content -> checksum(content, new CRC32()));
  }

  public Expression adler32(Expression path) {
    return call("file_adler32", INTEGER, path, content -> checksum(content, new Adler32()));
  }

  /** The digest in lower-case hex, by one of the algorithms that every JVM has. */
  public Expression digest(Expression path, String algorithm) {
    return call(
        "file_" + algorithm.toLowerCase(Locale.ROOT).replace("-", ""),
        STRING,
        path,
        content -> hash(content, algorithm));
  }

  public Expression content(Expression path) {
    return call("file_content", BINARY, path, FileFunctions::readAll);
  }

  /** False, too, where there is no file. */
  public Expression isWellFormedXml(Expression path) {
    Expression verdict =
        call(
            "file_is_well_formed",
            BOOLEAN,
            path,
            content -> XmlChecks.accepts(XmlChecks.newParser(), content));
    return new If(verdict, Literal.TRUE, Literal.FALSE);
  }

  /** A guess from the file's first bytes, or {@code otherwise} if they are no kind of Unicode. */
  public Expression encoding(Expression path, String otherwise) {
    return call(
        "file_encoding",
        STRING,
        path,
        content -> guessEncoding(content.readNBytes(SNIFFED_BYTES), otherwise));
  }

  private Expression call(String name, ValueType type, Expression path, Reading reading) {
    return Calls.boxed(
        name,
        type,
        arguments -> read(files.resolve((String) arguments[0]), reading),
        Nulls.ifEmpty(path));
  }

  private @Nullable Object read(String path, Reading reading) {
    try (InputStream content = files.open(path, 0)) {
      return reading.read(content);
    } catch (IOException e) {
      if (exists(path)) {
        throw FileStore.failure("read", path, e);
      }
      if (required) {
        throw new MainBeamException(
                FILE_NOT_FOUND, "there is no file " + MainBeamException.quote(path))
            .withFix("correct the path, or turn off \"Throw an error on non existing files\"");
      }
      return null;
    }
  }

  private boolean exists(String path) {
    try {
      return !files.match(path).isEmpty();
    } catch (IOException e) {
      throw FileStore.failure("look for", path, e);
    }
  }

  private static long checksum(InputStream content, Checksum checksum) throws IOException {
    new CheckedInputStream(content, checksum).transferTo(OutputStream.nullOutputStream());
    return checksum.getValue();
  }

  private static String hash(InputStream content, String algorithm) throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      new DigestInputStream(content, digest).transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalArgumentException(algorithm, e);
    }
  }

  private static byte[] readAll(InputStream content) throws IOException {
    byte[] bytes = content.readNBytes(LARGEST_CONTENT);
    if (content.read() >= 0) {
      throw new IOException("it passes the limit of 1 GB for one value");
    }
    return bytes;
  }

  private static String guessEncoding(byte[] start, String otherwise) {
    for (Charset marked : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      if (Words.startsWith(start, 0, start.length, "\uFEFF".getBytes(marked))) {
        return marked.name();
      }
    }
    if (Words.isAscii(start, 0, start.length)) {
      return StandardCharsets.US_ASCII.name();
    }
    boolean wholeFile = start.length < SNIFFED_BYTES;
    CoderResult result =
        UTF_8
            .newDecoder()
            .decode(ByteBuffer.wrap(start), CharBuffer.allocate(start.length), wholeFile);
    return result.isError() ? otherwise : UTF_8.name();
  }
}
