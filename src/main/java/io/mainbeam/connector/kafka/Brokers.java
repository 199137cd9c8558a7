package io.mainbeam.connector.kafka;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.error.ErrorCode.UNREACHABLE;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.Passwords;
import io.mainbeam.transform.BindContext;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.avro.util.ClassSecurityValidator;
import org.apache.beam.sdk.io.kafka.KafkaCheckpointMark;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * A Kafka cluster and the user's client options. Beam publishes the options that it is given, so
 * these, which may hold a password, are added only as each client is made.
 */
record Brokers(String addresses, Map<String, String> options) implements Serializable {
  static final Duration PATIENCE = Duration.ofSeconds(20);

  // Beam encodes its checkpoints with Avro's reflection, which loads only trusted classes. Every
  // JVM
  // that has a source has initialized this class first.
  static {
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(),
            ClassSecurityValidator.builder()
                .add(List.class)
                .add(KafkaCheckpointMark.class)
                .add(KafkaCheckpointMark.PartitionMark.class)
                .build()));
  }

  /**
   * A line of the dialog's table. Kafka reads any type of value from text, so its type is not
   * needed.
   */
  record Option(String parameter, String value) {}

  record Consumers(Brokers brokers)
      implements SerializableFunction<Map<String, Object>, Consumer<byte[], byte[]>> {
    @Override
    public Consumer<byte[], byte[]> apply(Map<String, Object> settings) {
      Map<String, Object> all = brokers.over(settings);
      // Beam watches the backlog with a client in another group, which must keep these settings.
      if (String.valueOf(settings.get("group.id")).contains("_offset_consumer_")) {
        all.putAll(Maps.filterKeys(settings, name -> name.matches("group\\.id|isolation\\.level")));
      }
      // Only KafkaOffsets commits, once the output is durable.
      all.put("enable.auto.commit", "false");
      return new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer()) {
        // A source that is restored from a savepoint of 0.1.0 would commit at each checkpoint.
        @Override
        public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {}
      };
    }
  }

  record Producers(Brokers brokers)
      implements SerializableFunction<Map<String, Object>, Producer<byte[], byte[]>> {
    @Override
    public Producer<byte[], byte[]> apply(Map<String, Object> settings) {
      return new KafkaProducer<>(
          brokers.over(settings), new ByteArraySerializer(), new ByteArraySerializer());
    }
  }

  static Brokers of(BindContext context, String addresses, List<Option> options) {
    Map<String, String> resolved = new HashMap<>();
    for (Option option : options) {
      String name = context.variables().resolveFully(option.parameter()).strip();
      if (name.matches("(key|value)\\.(de)?serializer")) {
        throw new MainBeamException(NOT_SUPPORTED, "the option %s is not supported".formatted(name))
            .withFix("remove it; the message type chooses how messages are read and written");
      }
      // Hop would write Avro with it, where we would write an Avro record's JSON.
      if (name.equals("schema.registry.url")) {
        throw new MainBeamException(NOT_SUPPORTED, "a schema registry is not supported")
            .withFix("remove the option schema.registry.url, and send messages as text");
      }
      if (!name.isEmpty()) {
        resolved.put(
            name, Passwords.readOption(name, option.value().strip(), context.variables()).strip());
      }
    }
    return new Brokers(Messages.required(context, "bootstrap servers", addresses), resolved);
  }

  /** Does something with a client on the driver, and words its failure. */
  <T> T ask(Supplier<T> question) {
    try {
      return question.get();
    } catch (KafkaException e) {
      String reason = String.valueOf(Throwables.getRootCause(e).getMessage());
      boolean isSilent =
          e instanceof TimeoutException || reason.contains("No resolvable bootstrap urls");
      // The parser of a login's configuration quotes what it stumbled on.
      throw new MainBeamException(
              isSilent ? UNREACHABLE : BAD_SETTING,
              "cannot use the Kafka broker at %s: %s"
                  .formatted(
                      addresses,
                      reason.contains("JAAS") || reason.contains("Value not specified for key")
                          ? "sasl.jaas.config is not valid"
                          : reason))
          .withFix(
              "check the bootstrap servers, the topic, and the options for TLS and logging in");
    }
  }

  @Override
  public String toString() {
    return addresses;
  }

  private Map<String, Object> over(Map<String, Object> settings) {
    Map<String, Object> all = new HashMap<>(settings);
    all.put("bootstrap.servers", addresses);
    all.putAll(options);
    return all;
  }
}
