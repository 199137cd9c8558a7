package io.mainbeam.connector.gcp;

import static io.mainbeam.value.ValueType.BINARY;

import com.google.bigtable.v2.Cell;
import com.google.bigtable.v2.Family;
import com.google.bigtable.v2.Row;
import com.google.bigtable.v2.RowFilter;
import com.google.protobuf.ByteString;
import io.mainbeam.beam.BeamSource;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.VectorBuilder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import org.apache.beam.sdk.io.gcp.bigtable.BigtableIO;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** Each row's key, if it is wanted, and the latest cell of some columns. */
record BigtableSource(BigtableTable table, boolean givesKey, List<String> qualifiers)
    implements BeamSource<Row> {
  /** Bigtable gives a row's families in no set order, and several may have one qualifier. */
  private static final BinaryOperator<Cell> LATEST =
      BinaryOperator.maxBy(
          Comparator.comparingLong(Cell::getTimestampMicros)
              .thenComparing(Cell::getValue, ByteString.unsignedLexicographicalComparator()));

  @Override
  public String describe() {
    return table.toString();
  }

  @Override
  public List<PCollection<Row>> read(PBegin begin, String name, Consumer<String> listener) {
    BigtableIO.Read read =
        BigtableIO.read()
            .withProjectId(table.project())
            .withInstanceId(table.instance())
            .withTableId(table.table())
            .withRowFilter(RowFilter.newBuilder().setCellsPerColumnLimitFilter(1).build());
    return List.of(
        begin.apply(name, table.emulator() == null ? read : read.withEmulator(table.emulator())));
  }

  @Override
  public void decode(Row row, VectorBuilder[] fields) {
    Map<String, Cell> cells = new HashMap<>();
    for (Family family : row.getFamiliesList()) {
      family
          .getColumnsList()
          .forEach(column ->
              cells.merge(column.getQualifier().toStringUtf8(), column.getCells(0), LATEST));
    }
    int place = 0;
    if (givesKey) {
      fields[place++].addBytes(row.getKey().toByteArray());
    }
    for (String qualifier : qualifiers) {
      Cell cell = cells.get(qualifier);
      BINARY.write(cell == null ? null : cell.getValue().toByteArray(), fields[place++]);
    }
  }

  @Override
  public String origin(Row row) {
    return "%s, key %s".formatted(table, MainBeamException.quote(row.getKey().toStringUtf8()));
  }
}
