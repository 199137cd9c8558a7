package io.mainbeam.connector.kafka;

import io.mainbeam.beam.BeamSink;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.value.Vector;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Takes a message, and perhaps then a key. */
record KafkaSink(Brokers brokers, String topic)
    implements BeamSink<KV<byte @Nullable [], byte @Nullable []>> {
  @Override
  public String target() {
    return "Kafka " + topic;
  }

  @Override
  public Coder<KV<byte @Nullable [], byte @Nullable []>> coder() {
    return KvCoder.of(NullableCoder.of(ByteArrayCoder.of()), NullableCoder.of(ByteArrayCoder.of()));
  }

  @Override
  public KV<byte @Nullable [], byte @Nullable []> encode(Vector[] columns, int row) {
    return KV.of(
        columns.length > 1 ? Messages.bytesOrNull(columns[1], row) : null,
        Messages.bytesOrNull(columns[0], row));
  }

  @Override
  public void write(
      PCollection<KV<byte @Nullable [], byte @Nullable []>> records,
      String name,
      Consumer<String> listener) {
    int partitions =
        brokers.ask(() -> {
          try (Producer<byte[], byte[]> client =
              new Brokers.Producers(brokers)
                  .apply(Map.of("max.block.ms", Brokers.PATIENCE.toMillis()))) {
            return client.partitionsFor(topic).size();
          }
        });
    listener.accept("Kafka topic %s: writing to %s partitions".formatted(topic, partitions));
    // Beam's own 3 retries would give up within a second of a leader's change.
    records.apply(
        name,
        KafkaIO.<byte[], byte[]>write()
            .withBootstrapServers(brokers.addresses())
            .withTopic(topic)
            .withKeySerializer(ByteArraySerializer.class)
            .withValueSerializer(ByteArraySerializer.class)
            .withProducerConfigUpdates(Map.of("retries", Integer.MAX_VALUE))
            .withProducerFactoryFn(new Brokers.Producers(brokers)));
  }
}
