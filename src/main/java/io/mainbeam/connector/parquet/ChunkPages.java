package io.mainbeam.connector.parquet;

import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, decompressed one at a time. */
final class ChunkPages {
  private static final int LARGEST_MEGABYTES = 1024;

  private final CompressionCodec codec;
  private final Leaf leaf;
  private final long valueCount;
  private final byte[] bytes;
  private final ByteArrayInputStream rest;
  private final ByteSink content = new ByteSink(0);
  private @Nullable Page dictionary;

  ChunkPages(FileStore files, FileInfo file, ColumnMetaData chunk, Leaf leaf) throws IOException {
    this.leaf = leaf;
    valueCount = chunk.getNum_values();
    codec = chunk.getCodec();
    bytes =
        Footers.bytes(
            files,
            file.path(),
            Footers.startOf(chunk),
            checked(Math.min(file.size(), chunk.getTotal_compressed_size())));
    rest = new ByteArrayInputStream(bytes);
  }

  /** Counts nulls and empty collections too. */
  long getValueCount() {
    return valueCount;
  }

  /** The dictionary, which comes before the pages that use it. */
  Page dictionary() throws IOException {
    if (dictionary == null) {
      throw new IOException("a dictionary is missing");
    }
    return dictionary;
  }

  /** The next page of rows, which takes the memory of the one before. */
  Page next() throws IOException {
    while (rest.available() > 0) {
      PageHeader header = Util.readPageHeader(rest);
      int start = bytes.length - rest.available();
      int length = header.getCompressed_page_size();
      int size = checked(header.getUncompressed_page_size());
      if (rest.skip(length) != length
          || (header.isSetCrc() && header.getCrc() != Page.checksum(bytes, start, length))) {
        throw new IOException("a page is damaged");
      }
      content.setSize(0);
      if (header.isSetData_page_header()) {
        return firstKind(header.getData_page_header(), start, length, size);
      }
      if (header.isSetData_page_header_v2()) {
        return secondKind(header.getData_page_header_v2(), start, length, size);
      }
      if (header.isSetDictionary_page_header()) {
        ByteSink entries = new ByteSink(0);
        Codec.decompress(codec, bytes, start, length, size, entries);
        dictionary =
            new Page(
                Math.min(size, header.getDictionary_page_header().getNum_values()),
                Encoding.PLAIN,
                entries,
                0,
                0,
                0);
      }
    }
    throw new IOException("a column has fewer values than its row group has rows");
  }

  private Page firstKind(DataPageHeader header, int start, int length, int size)
      throws IOException {
    Codec.decompress(codec, bytes, start, length, size, content);
    if (leaf.levels() == 0) {
      return new Page(header.getNum_values(), header.getEncoding(), content, 0, 0, 0);
    }
    int repetitionsEnd =
        leaf.repetitionLevel() == 0 ? 0 : skipLevels(header.getRepetition_level_encoding(), 0);
    return new Page(
        header.getNum_values(),
        header.getEncoding(),
        content,
        Integer.BYTES,
        repetitionsEnd + Integer.BYTES,
        skipLevels(header.getDefinition_level_encoding(), repetitionsEnd));
  }

  /** Returns the end of the length-prefixed levels at {@code start}. */
  private int skipLevels(Encoding encoding, int start) throws IOException {
    if (encoding != Encoding.RLE) {
      throw new IOException("levels in the encoding %s are not supported".formatted(encoding));
    }
    long end = Words.partial(content.array(), start, Integer.BYTES) + start + Integer.BYTES;
    Page.checkWithin(end, content.size());
    return (int) end;
  }

  /** Such a page keeps its levels outside the compressed part. */
  private Page secondKind(DataPageHeaderV2 header, int start, int length, int size)
      throws IOException {
    int repetitions = header.getRepetition_levels_byte_length();
    int levels = repetitions + header.getDefinition_levels_byte_length();
    Page.checkWithin(levels, Math.min(length, size));
    content.put(bytes, start, levels);
    Codec.decompress(
        header.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED,
        bytes,
        start + levels,
        length - levels,
        size - levels,
        content);
    return new Page(header.getNum_values(), header.getEncoding(), content, 0, repetitions, levels);
  }

  private static int checked(long size) throws IOException {
    if (size > (long) LARGEST_MEGABYTES << 20) {
      throw new IOException(
          "a column of one row group passes the limit of %s MB".formatted(LARGEST_MEGABYTES));
    }
    return (int) size;
  }
}
