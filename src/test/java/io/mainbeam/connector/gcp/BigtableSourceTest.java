package io.mainbeam.connector.gcp;

import static io.mainbeam.value.ValueType.BINARY;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.bigtable.v2.Cell;
import com.google.bigtable.v2.Column;
import com.google.bigtable.v2.Family;
import com.google.bigtable.v2.Row;
import com.google.protobuf.ByteString;
import io.mainbeam.value.VectorBuilder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BigtableSourceTest {
  @Test
  void theLatestCellCountsWhicheverFamilyComesFirst() {
    BigtableSource source =
        new BigtableSource(new BigtableTable("p", "i", "t", null), false, List.of("pier"));
    VectorBuilder[] fields = {new VectorBuilder(BINARY, 2)};
    source.decode(
        Row.newBuilder().addFamilies(family("old", 1)).addFamilies(family("new", 2)).build(),
        fields);
    source.decode(
        Row.newBuilder().addFamilies(family("new", 2)).addFamilies(family("old", 1)).build(),
        fields);
    assertThat(IntStream.of(0, 1).mapToObj(fields[0].build()::getText))
        .containsExactly("new", "new");
  }

  private static Family.Builder family(String name, long time) {
    return Family.newBuilder()
        .setName(name)
        .addColumns(
            Column.newBuilder()
                .setQualifier(ByteString.copyFromUtf8("pier"))
                .addCells(
                    Cell.newBuilder()
                        .setTimestampMicros(time)
                        .setValue(ByteString.copyFromUtf8(name))));
  }
}
