package io.mainbeam.connector.kafka;

import static io.mainbeam.value.ValueType.BINARY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.value.VectorBuilder;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.io.kafka.KafkaRecord;
import org.apache.beam.sdk.io.kafka.KafkaTimestampType;
import org.junit.jupiter.api.Test;

class KafkaSourceTest {
  @Test
  void appendTimeNeedsATopicThatRecordsIt() {
    KafkaSource source =
        new KafkaSource(
            new Brokers("", Map.of()), List.of("taps"), "", KafkaSource.Time.APPEND, false, false);
    VectorBuilder[] fields = {new VectorBuilder(BINARY, 1), new VectorBuilder(BINARY, 1)};
    source.decode(message(KafkaTimestampType.LOG_APPEND_TIME), fields);
    assertThat(fields[1].size()).isOne();
    assertThatThrownBy(() -> source.decode(message(KafkaTimestampType.CREATE_TIME), fields))
        .hasMessageContaining("LogAppendTime");
  }

  private static KafkaRecord<byte[], byte[]> message(KafkaTimestampType type) {
    return new KafkaRecord<>("taps", 0, 0, 1, type, null, new byte[1], new byte[1]);
  }
}
