package io.mainbeam.connector.parquet;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.ByteStreams;
import io.mainbeam.value.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** The ways in which pages can be written, and the endings that Hop gives their files. */
enum Codec {
  UNCOMPRESSED(""),
  SNAPPY(".snappy"),
  GZIP(".gz"),
  ZSTD(".zstd");

  private final String ending;

  Codec(String ending) {
    this.ending = ending;
  }

  String ending() {
    return ending;
  }

  /** Fills an empty sink. */
  void compress(ByteSink page, ByteSink out) throws IOException {
    switch (this) {
      case UNCOMPRESSED -> out.put(page.array(), 0, page.size());
      case SNAPPY ->
          out.setSize(
              Snappy.compress(
                  page.array(),
                  0,
                  page.size(),
                  out.reserve(Snappy.maxCompressedLength(page.size())),
                  0));
      case GZIP, ZSTD -> {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream packing =
            this == GZIP ? new GZIPOutputStream(packed) : new ZstdCompressorOutputStream(packed)) {
          packing.write(page.array(), 0, page.size());
        }
        out.put(packed.toByteArray());
      }
    }
  }

  /** Adds the {@code size} bytes that some stored ones stand for. */
  static void decompress(
      CompressionCodec codec, byte[] stored, int start, int length, int size, ByteSink out)
      throws IOException {
    checkArgument(size >= 0, "a page has a size of %s", size);
    byte[] page = out.reserve(size);
    int at = out.size();
    out.setSize(at + size);
    InputStream packed = new ByteArrayInputStream(stored, start, length);
    // The native code trusts the size that the data states.
    if (codec == CompressionCodec.SNAPPY
        && length > 0
        && Snappy.uncompressedLength(stored, start, length) == size) {
      Snappy.uncompress(stored, start, length, page, at);
      return;
    }
    try (InputStream in =
        switch (length == 0 ? CompressionCodec.UNCOMPRESSED : codec) {
          case UNCOMPRESSED -> packed;
          case GZIP -> new GZIPInputStream(packed);
          case ZSTD -> new ZstdCompressorInputStream(packed);
          case LZ4_RAW -> new BlockLZ4CompressorInputStream(packed);
          case LZ4 -> openLegacyLz4(ByteBuffer.wrap(stored, start, length), size);
          case SNAPPY -> throw new IOException("a page is damaged");
          case LZO, BROTLI ->
              throw new IOException(
                  "its codec %s is not supported; use Snappy, gzip, Zstandard or LZ4"
                      .formatted(codec));
        }) {
      ByteStreams.readFully(in, page, at, size);
    }
  }

  /**
   * Hadoop frames LZ4 as blocks, each with its uncompressed size and then length-prefixed chunks.
   * Old versions of parquet-cpp wrote one raw block, whose first token reads as too large a size.
   */
  private static InputStream openLegacyLz4(ByteBuffer stored, int size) throws IOException {
    if (stored.remaining() < 2 * Integer.BYTES
        || Integer.compareUnsigned(stored.getInt(stored.position()), size) > 0) {
      return openLz4Block(stored, stored.remaining());
    }
    ByteArrayOutputStream page = new ByteArrayOutputStream(size);
    while (page.size() < size) {
      long blockEnd = page.size() + Integer.toUnsignedLong(stored.getInt());
      checkArgument(blockEnd <= size, "an LZ4 block exceeds the page size of %s", size);
      while (page.size() < blockEnd) {
        try (InputStream chunk = openLz4Block(stored, stored.getInt())) {
          ByteStreams.limit(chunk, blockEnd - page.size()).transferTo(page);
        }
      }
    }
    return new ByteArrayInputStream(page.toByteArray());
  }

  private static InputStream openLz4Block(ByteBuffer stored, int length) {
    checkArgument(
        length > 0 && length <= stored.remaining(), "an LZ4 chunk has a length of %s", length);
    int start = stored.position();
    stored.position(start + length);
    return new BlockLZ4CompressorInputStream(
        new ByteArrayInputStream(stored.array(), stored.arrayOffset() + start, length));
  }
}
