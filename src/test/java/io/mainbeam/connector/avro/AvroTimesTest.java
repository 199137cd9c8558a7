package io.mainbeam.connector.avro;

import static io.mainbeam.value.ValueType.TIMESTAMP;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.connector.file.TargetField;
import io.mainbeam.connector.json.JsonKind;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.Format;
import io.mainbeam.value.VectorBuilder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.apache.avro.Schema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tests' time zone is UTC. */
class AvroTimesTest {
  @ParameterizedTest
  @CsvSource({
    "long, timestamp-nanos, 1000000000123456789, 2001-09-09T01:46:40.123456789Z",
    "long, local-timestamp-nanos, -1, 1969-12-31T23:59:59.999999999Z",
    "long, time-micros, 3600000000, 1970-01-01T01:00:00Z",
    "long, time-micros, 3600000001, 1970-01-01T01:00:00.000001Z",
    // 0001-01-01, which masks format in the Julian calendar.
    "int, date, -719162, 0000-12-30T00:00:00Z"
  })
  void readsTheUnitOfALogicalType(String type, String logicalType, long count, Instant expected) {
    Schema schema =
        new Schema.Parser()
            .parse("{\"type\":\"%s\",\"logicalType\":\"%s\"}".formatted(type, logicalType));
    byte[] text =
        requireNonNull(AvroJson.timeOf(schema))
            .apply(count)
            .toString()
            .getBytes(StandardCharsets.UTF_8);
    Format format = Conventions.ofThisJvm(name -> null).format(TIMESTAMP);
    VectorBuilder out = new VectorBuilder(TIMESTAMP, 1);
    new MemberReader(new TargetField.Bound("t", "t", TIMESTAMP, format), false)
        .add(JsonKind.TEXT, text, 0, text.length, out);
    assertThat(TIMESTAMP.read(out.build(), 0)).isEqualTo(expected);
  }
}
