package io.mainbeam.connector.parquet;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;

import io.mainbeam.connector.file.FileContent;
import io.mainbeam.connector.file.PartStream;
import io.mainbeam.connector.file.Segment;
import io.mainbeam.files.FileStore;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.TypeDefinedOrder;
import org.jspecify.annotations.Nullable;

/**
 * A segment holds row groups and a footer of its own. The last step copies the groups as they are,
 * and writes one footer for all.
 */
record ParquetContent(List<String> names, List<ValueType> types, Codec codec, long groupBytes)
    implements FileContent {
  List<Leaf> leaves() {
    return IntStream.range(0, names.size())
        .mapToObj(place -> new Leaf(names.get(place), element(place), place, 1, 0))
        .toList();
  }

  @Override
  public boolean writesEmptyFile() {
    return false;
  }

  @Override
  public FileContent.Encoder start(PartStream part) {
    return new FileContent.Encoder() {
      private final List<RowGroup> groups = new ArrayList<>();
      private @Nullable GroupWriter open;

      @Override
      public void write(Vector[] cells, int from, int to) {
        open = open == null ? new GroupWriter(ParquetContent.this) : open;
        open.add(cells, from, to);
        if (open.sizeInBytes() >= groupBytes) {
          endGroup();
        }
      }

      @Override
      public void finish() {
        endGroup();
        try {
          part.nextRow().put(Footers.encode(footer(groups)));
        } catch (IOException e) {
          throw FileStore.failure("write", part.path(), e);
        }
      }

      private void endGroup() {
        if (open != null) {
          groups.add(open.writeTo(part, sizeOf(groups)));
          open = null;
        }
      }
    };
  }

  @Override
  public void join(
      FileStore files, String path, long keptBytes, List<Segment> segments, OutputStream out)
      throws IOException {
    out.write(Footers.mark());
    List<RowGroup> all = new ArrayList<>();
    long offset = Footers.MARK_BYTES;
    for (Segment segment : segments) {
      List<RowGroup> groups =
          Footers.read(files, segment.part(), segment.start() + segment.length()).getRow_groups();
      Segment.copy(files, segment.part(), segment.start(), sizeOf(groups), out);
      for (RowGroup group : groups) {
        all.add(moved(group, offset));
      }
      offset += sizeOf(groups);
    }
    out.write(Footers.encode(footer(all)));
  }

  private SchemaElement element(int place) {
    SchemaElement element =
        new SchemaElement(names.get(place)).setRepetition_type(FieldRepetitionType.OPTIONAL);
    return switch (types.get(place)) {
      case INTEGER -> element.setType(Type.INT64);
      case NUMBER -> element.setType(Type.DOUBLE);
      case BOOLEAN -> element.setType(Type.BOOLEAN);
      case DATE -> element.setType(Type.INT64).setConverted_type(ConvertedType.TIMESTAMP_MILLIS);
      case TIMESTAMP ->
          element.setType(Type.INT64).setConverted_type(ConvertedType.TIMESTAMP_MICROS);
      case BINARY -> element.setType(Type.BYTE_ARRAY);
      case STRING, BIG_NUMBER, INTERNET_ADDRESS, JSON, UUID ->
          element.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
    };
  }

  private FileMetaData footer(List<RowGroup> groups) {
    List<SchemaElement> schema =
        new ArrayList<>(List.of(new SchemaElement("row").setNum_children(names.size())));
    leaves().forEach(leaf -> schema.add(leaf.element()));
    return new FileMetaData(
            1, schema, groups.stream().mapToLong(RowGroup::getNum_rows).sum(), groups)
        .setColumn_orders(
            Collections.nCopies(names.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())))
        .setCreated_by("mainbeam version 1.0.0 (build 0)");
  }

  private static long sizeOf(List<RowGroup> groups) {
    return groups.stream().mapToLong(RowGroup::getTotal_compressed_size).sum();
  }

  private static RowGroup moved(RowGroup group, long distance) {
    for (ColumnChunk column : group.getColumns()) {
      ColumnMetaData chunk = column.getMeta_data();
      chunk.setData_page_offset(chunk.getData_page_offset() + distance);
      if (chunk.isSetDictionary_page_offset()) {
        chunk.setDictionary_page_offset(chunk.getDictionary_page_offset() + distance);
      }
    }
    return group.setFile_offset(group.getFile_offset() + distance);
  }
}
