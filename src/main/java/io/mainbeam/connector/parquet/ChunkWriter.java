package io.mainbeam.connector.parquet;

import io.mainbeam.connector.file.PartStream;
import io.mainbeam.value.ByteSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/** Compresses and gathers the pages of one column in one row group. */
final class ChunkWriter {
  private final Leaf leaf;
  private final Codec codec;
  private final Deque<byte[]> pages = new ArrayDeque<>();
  private final ByteSink packed = new ByteSink(0);
  private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
  private long rowCount;
  private long plainBytes;
  private long storedBytes;
  private int dictionaryBytes;

  ChunkWriter(Leaf leaf, Codec codec) {
    this.leaf = leaf;
    this.codec = codec;
  }

  void addPage(ByteSink content, int rows, Encoding encoding) {
    pages.addLast(
        store(
            new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(
                    new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE)),
            content));
    encodings.add(encoding);
    rowCount += rows;
  }

  void setDictionary(ByteSink content, int entries) {
    pages.addFirst(
        store(
            new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(
                    new DictionaryPageHeader(entries, Encoding.PLAIN_DICTIONARY)),
            content));
    dictionaryBytes = pages.getFirst().length;
  }

  long sizeInBytes() {
    return storedBytes;
  }

  /** Writes the chunk, which starts at the given offset, and describes it. */
  ColumnChunk writeTo(PartStream part, long offset, Statistics statistics) {
    pages.forEach(page -> part.nextRow().put(page));
    ColumnMetaData chunk =
        new ColumnMetaData(
            leaf.element().getType(),
            new ArrayList<>(encodings),
            List.of(leaf.name()),
            CompressionCodec.valueOf(codec.name()),
            rowCount,
            plainBytes,
            storedBytes,
            offset + dictionaryBytes);
    if (dictionaryBytes > 0) {
      chunk.setDictionary_page_offset(offset);
    }
    return new ColumnChunk(0).setMeta_data(chunk.setStatistics(statistics));
  }

  private byte[] store(PageHeader header, ByteSink content) {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    try {
      packed.setSize(0);
      codec.compress(content, packed);
      Util.writePageHeader(
          header
              .setUncompressed_page_size(content.size())
              .setCompressed_page_size(packed.size())
              .setCrc(Page.checksum(packed.array(), 0, packed.size())),
          head);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] page = Arrays.copyOf(head.toByteArray(), head.size() + packed.size());
    System.arraycopy(packed.array(), 0, page, head.size(), packed.size());
    plainBytes += (long) head.size() + content.size();
    storedBytes += page.length;
    return page;
  }
}
