package io.mainbeam.connector.parquet;

import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.connector.file.LocalTimes;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.TimeZone;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecodingTest {
  @ParameterizedTest
  @CsvSource({
    "0x3E00, 1.5",
    "0xB400, -0.25",
    "0x7BFF, 65504",
    "0x0001, 0x1p-24",
    "0xFC00, -Infinity",
    "0x7E00, NaN"
  })
  void decodesFloat16(int bits, Double expected) {
    assertThat((Object) Decoding.decodeFloat16(bits)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "30616263",
        "00000003 00000004 30616263",
        "00000003 00000002 1061 00000003 206263",
        "00000001 00000002 1061 00000002 00000003 206263"
      })
  void decompressesRawAndFramedLz4(String hex) throws IOException {
    byte[] stored = HexFormat.of().parseHex("ff" + hex.replace(" ", ""));
    ByteSink page = new ByteSink(0);
    Codec.decompress(CompressionCodec.LZ4, stored, 1, stored.length - 1, 3, page);
    assertThat(new String(page.toArray(), UTF_8)).isEqualTo("abc");
  }

  @Test
  void ignoresLocalMeanTime() {
    SchemaElement column =
        new SchemaElement("d").setType(Type.INT32).setConverted_type(ConvertedType.DATE);
    LocalTimes localTimes = new LocalTimes(TimeZone.getTimeZone("America/New_York"));
    Vector days = INTEGER.vectorOf(List.of(LocalDate.of(1880, 6, 1).toEpochDay()));
    Vector dates = Decoding.of(column, DATE, localTimes::toInstant).step().apply(days, 1);
    assertThat(DATE.read(dates, 0)).isEqualTo(Instant.parse("1880-06-01T05:00:00Z"));
  }
}
