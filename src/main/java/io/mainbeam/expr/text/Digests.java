package io.mainbeam.expr.text;

import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import org.apache.commons.codec.digest.DigestUtils;

/** Checksums of the bytes of a value. */
public final class Digests {
  private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(UTF_8);

  private Digests() {}

  public static Expression crc32(Expression bytes) {
    return Calls.strict("crc32", INTEGER, () -> summing(new CRC32()), bytes);
  }

  public static Expression adler32(Expression bytes) {
    return Calls.strict("adler32", INTEGER, () -> summing(new Adler32()), bytes);
  }

  /** A Binary, by one of the algorithms that every JVM has. */
  public static Expression digest(Expression bytes, String algorithm) {
    return Calls.strict(
        algorithm.toLowerCase(Locale.ROOT).replace("-", ""),
        BINARY,
        () -> {
          MessageDigest digest = DigestUtils.getDigest(algorithm);
          return (arguments, row, out) -> {
            digest.update(arguments[0].heap(), arguments[0].start(row), arguments[0].length(row));
            out.addBytes(digest.digest());
          };
        },
        bytes);
  }

  /** Two lower-case digits for each byte. */
  public static Expression hex(Expression bytes) {
    return Calls.strict(
        "hex",
        STRING,
        () ->
            (arguments, row, out) -> {
              byte[] heap = arguments[0].heap();
              byte[] text = out.bytes().reserve(2L * arguments[0].length(row));
              int size = out.bytes().size();
              for (int at = arguments[0].start(row), end = arguments[0].end(row); at < end; at++) {
                text[size++] = HEX_DIGITS[(heap[at] >> 4) & 0xF];
                text[size++] = HEX_DIGITS[heap[at] & 0xF];
              }
              out.bytes().setSize(size);
              out.endBytes();
            },
        bytes);
  }

  /** The bytes as decimal numbers, with dashes between them. */
  public static Expression dashed(Expression bytes) {
    return Calls.strict(
        "dashed",
        STRING,
        () -> {
          byte[][] numbers =
              IntStream.range(0, 1 << Byte.SIZE)
                  .mapToObj(value -> ("-" + value).getBytes(UTF_8))
                  .toArray(byte[][]::new);
          return (arguments, row, out) -> {
            for (int at = arguments[0].start(row), end = arguments[0].end(row), skipped = 1;
                at < end;
                at++, skipped = 0) {
              byte[] number = numbers[arguments[0].heap()[at] & 0xFF];
              out.bytes().put(number, skipped, number.length - skipped);
            }
            out.endBytes();
          };
        },
        bytes);
  }

  private static Calls.RowFunction summing(Checksum checksum) {
    return (arguments, row, out) -> {
      checksum.reset();
      checksum.update(arguments[0].heap(), arguments[0].start(row), arguments[0].length(row));
      out.addLong(checksum.getValue());
    };
  }
}
