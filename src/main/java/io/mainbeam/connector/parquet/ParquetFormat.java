package io.mainbeam.connector.parquet;

import static io.mainbeam.connector.file.Damage.guard;
import static io.mainbeam.error.ErrorCode.FIELD_NOT_FOUND;

import io.mainbeam.connector.file.FileFormat;
import io.mainbeam.connector.file.FileRange;
import io.mainbeam.connector.file.RowBuffer;
import io.mainbeam.connector.file.TargetField;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;

/**
 * A cell for each field. A range owns the row groups that start in it, and reads only the columns
 * in use.
 */
record ParquetFormat(FileStore files, List<TargetField.Bound> fields) implements FileFormat {

  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public boolean splits(FileInfo file) {
    return true;
  }

  @Override
  public void read(FileRange range, int[] columns, int blockRows, Source.Receiver receiver)
      throws IOException {
    FileInfo file = range.file();
    FileMetaData footer = guard(file.path(), () -> Footers.read(files, file));
    List<SchemaNode> sources =
        guard(file.path(), () -> findSources(SchemaNode.parse(footer.getSchema())));
    long firstRow = 0;
    for (RowGroup group : footer.getRow_groups()) {
      long start =
          guard(file.path(), () -> Footers.startOf(group.getColumns().get(0).getMeta_data()));
      long owned = Math.max(0, Math.min(start, file.size() - 1));
      if (group.getNum_rows() > 0 && owned >= range.start() && owned < range.end()) {
        read(file, group, sources, firstRow, columns, blockRows, receiver);
      }
      firstRow += group.getNum_rows();
    }
  }

  private void read(
      FileInfo file,
      RowGroup group,
      List<SchemaNode> sources,
      long firstRow,
      int[] columns,
      int blockRows,
      Source.Receiver receiver)
      throws IOException {
    Map<Integer, FieldCursor> cursors = new LinkedHashMap<>();
    for (int column : columns) {
      if (column < fields.size()) {
        cursors.put(
            column,
            guard(
                about(file, column),
                () -> openCursor(file, group, fields.get(column), sources.get(column))));
      }
    }
    long valueBytes =
        cursors.keySet().stream()
            .map(sources::get)
            .flatMap(source ->
                source
                    .listColumns()
                    .filter(
                        leaf -> !source.isScalar() || leaf.element().getType() == Type.BYTE_ARRAY))
            .map(leaf -> group.getColumns().get(leaf.place()).getMeta_data())
            .mapToLong(ColumnMetaData::getTotal_uncompressed_size)
            .sum();
    long rowBytes = Math.max(1, valueBytes / Math.max(1, group.getNum_rows()));
    long maxRows = Math.min(blockRows, 1 + Block.MAX_VALUE_BYTES / rowBytes);
    for (long done = 0; done < group.getNum_rows(); done += maxRows) {
      int count = (int) Math.min(maxRows, group.getNum_rows() - done);

      Vector[] cells = new Vector[fields.size()];
      for (Map.Entry<Integer, FieldCursor> cursor : cursors.entrySet()) {
        cells[cursor.getKey()] =
            guard(about(file, cursor.getKey()), () -> cursor.getValue().next(count));
      }
      // A dictionary's values are larger when repeated than their chunk is.
      RowBuffer.numbered(file.path(), firstRow + done, count, cells, columns)
          .splitByBytes()
          .forEach(receiver::accept);
    }
  }

  private FieldCursor openCursor(
      FileInfo file, RowGroup group, TargetField.Bound field, SchemaNode source)
      throws IOException {
    if (source.isScalar()) {
      return new ColumnCursor(field, source.leaf(), openChunk(file, group, source.leaf()));
    }
    Map<Integer, EntryCursor> cursorsByChunk = new HashMap<>();
    for (Leaf leaf : source.listColumns().toList()) {
      cursorsByChunk.put(leaf.place(), new EntryCursor(leaf, openChunk(file, group, leaf)));
    }
    return new NestedCursor(field, source, cursorsByChunk);
  }

  private ChunkPages openChunk(FileInfo file, RowGroup group, Leaf leaf) throws IOException {
    return new ChunkPages(files, file, group.getColumns().get(leaf.place()).getMeta_data(), leaf);
  }

  /** The source of each field: that of exactly its name, or else in any case. */
  private List<SchemaNode> findSources(SchemaNode schema) {
    List<SchemaNode> all = schema.listSources().toList();
    return fields.stream().map(field -> findSource(all, field.source())).toList();
  }

  private static SchemaNode findSource(List<SchemaNode> all, String name) {
    return Stream.concat(
            all.stream().filter(node -> node.leaf().name().equals(name)),
            all.stream().filter(node -> node.leaf().name().equalsIgnoreCase(name)))
        .findFirst()
        .orElseThrow(() ->
            new MainBeamException(
                    FIELD_NOT_FOUND, "there is no column called " + MainBeamException.quote(name))
                .withFix(
                    "use one of "
                        + MainBeamException.quoteAll(
                            all.stream().map(node -> node.leaf().name()).toList())));
  }

  private String about(FileInfo file, int column) {
    return file.path() + ", column " + fields.get(column).source();
  }

  /** A field for each column with the type that Hop would offer, and JSON for a collection. */
  static List<TargetField> fieldsOf(FileStore files, FileInfo file) {
    try {
      return guard(
          file.path(),
          () ->
              SchemaNode.parse(Footers.read(files, file).getSchema())
                  .listSources()
                  .filter(node -> node.isScalar() || node.isCollection())
                  .map(node ->
                      new TargetField(
                          node.leaf().name(),
                          "",
                          "",
                          (node.isScalar()
                                  ? Decoding.withoutZone(node.leaf().element()).type()
                                  : ValueType.JSON)
                              .toString(),
                          "",
                          "",
                          ""))
                  .toList());
    } catch (IOException e) {
      throw FileStore.failure("read", file.path(), e);
    }
  }
}
