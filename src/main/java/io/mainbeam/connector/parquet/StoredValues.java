package io.mainbeam.connector.parquet;

import static io.mainbeam.value.ValueType.BOOLEAN;

import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/**
 * Reads the values of a page that needs no dictionary, and that are not null. They come as they are
 * stored: as bytes, as whole numbers, or as the bits of a float or a double.
 */
interface StoredValues {
  Vector next(int count);

  static StoredValues of(Leaf leaf, Page page) throws IOException {
    return page.encoding() == Encoding.PLAIN && leaf.element().getType() != Type.BOOLEAN
        ? new Plain(leaf, page)
        : ofAnyEncoding(leaf, page);
  }

  private static StoredValues ofAnyEncoding(Leaf leaf, Page page) throws IOException {
    ValuesReader in =
        org.apache.parquet.column.Encoding.valueOf(page.encoding().name())
            .getValuesReader(leaf.descriptor(), ValuesType.VALUES);
    in.initFromPage(
        page.count(),
        ByteBufferInputStream.wrap(
            ByteBuffer.wrap(
                page.content().array(),
                page.valuesStart(),
                page.content().size() - page.valuesStart())));
    Type type = leaf.element().getType();
    boolean holdsBytes =
        type == Type.INT96 || type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY;
    return count -> {
      VectorBuilder out = new VectorBuilder(holdsBytes, count);
      for (int row = 0; row < count; row++) {
        switch (type) {
          case BOOLEAN -> out.addBoolean(in.readBoolean());
          case INT32 -> out.addLong(in.readInteger());
          case INT64 -> out.addLong(in.readLong());
          case FLOAT -> out.addLong(Float.floatToIntBits(in.readFloat()));
          case DOUBLE -> out.addDouble(in.readDouble());
          case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
              out.addBytes(in.readBytes().getBytesUnsafe());
        }
      }
      return out.build();
    };
  }

  /** The usual encoding: one value after another. Bytes stay in their page. */
  final class Plain implements StoredValues {
    private static final int INT96_BYTES = 12;

    private final Leaf leaf;
    private final byte[] bytes;
    private final int end;
    private int at;

    private Plain(Leaf leaf, Page page) {
      this.leaf = leaf;
      bytes = page.content().array();
      end = page.content().size();
      at = page.valuesStart();
    }

    @Override
    public Vector next(int count) {
      long[] slots = new long[count];
      return switch (leaf.element().getType()) {
        case INT32, FLOAT -> numbers(slots, Integer.BYTES);
        case INT64, DOUBLE -> numbers(slots, Long.BYTES);
        case INT96 -> fixed(slots, INT96_BYTES);
        case FIXED_LEN_BYTE_ARRAY -> fixed(slots, leaf.element().getType_length());
        case BYTE_ARRAY -> counted(slots);
        case BOOLEAN -> throw new IllegalStateException("Booleans are packed");
      };
    }

    private Vector numbers(long[] slots, int width) {
      int start = take(slots.length, width);
      int surplus = (Long.BYTES - width) * Byte.SIZE;
      for (int row = 0; row < slots.length; row++) {
        slots[row] = Words.get(bytes, start + row * width) << surplus >> surplus;
      }
      return Vector.ofLongs(slots);
    }

    private Vector fixed(long[] slots, int width) {
      int start = take(slots.length, width);
      for (int row = 0; row < slots.length; row++) {
        slots[row] = Vector.span(start + row * width, width);
      }
      return Vector.ofSpans(slots, bytes, null);
    }

    private Vector counted(long[] slots) {
      for (int row = 0; row < slots.length; row++) {
        int length = (int) Words.get(bytes, at);
        at += Integer.BYTES;
        slots[row] = Vector.span(take(1, length), length);
      }
      return Vector.ofSpans(slots, bytes, null);
    }

    private int take(int count, int width) {
      int start = at;
      Page.checkWithin((long) count * width, end - start);
      at += count * width;
      return start;
    }
  }
}
