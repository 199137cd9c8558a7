package io.mainbeam.connector.kafka;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.BINARY;
import static java.util.Objects.requireNonNull;

import io.mainbeam.beam.BeamSource;
import io.mainbeam.beam.OffsetStore;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.VectorBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.kafka.CustomTimestampPolicyWithLimitedDelay;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.io.kafka.KafkaRecord;
import org.apache.beam.sdk.io.kafka.KafkaTimestampType;
import org.apache.beam.sdk.io.kafka.TimestampPolicy;
import org.apache.beam.sdk.io.kafka.TimestampPolicyFactory;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.joda.time.Instant;

/** The key and the message of each record, as bytes. */
record KafkaSource(
    Brokers brokers,
    List<String> topics,
    String group,
    Time time,
    boolean onlyCommitted,
    boolean commits)
    implements BeamSource<KafkaRecord<byte[], byte[]>> {
  /**
   * Producers' clocks and retries put a partition a little out of order, so a window waits this
   * long.
   */
  static final long MAX_DISORDER_MILLIS = 5000;

  private static final int OFFSET_BITS = 42;
  private static final int PARTITION_BITS = 14;

  enum Time {
    PROCESSING,
    APPEND,
    CREATE
  }

  /** Savepoints store this class by name. */
  private record CreateTime() implements TimestampPolicyFactory<byte[], byte[]> {
    @Override
    public TimestampPolicy<byte[], byte[]> createTimestampPolicy(
        TopicPartition partition, Optional<Instant> watermark) {
      return new CustomTimestampPolicyWithLimitedDelay<>(
          message -> Instant.ofEpochMilli(message.getTimestamp()),
          org.joda.time.Duration.millis(MAX_DISORDER_MILLIS),
          watermark);
    }
  }

  @Override
  public String describe() {
    return "Kafka " + String.join(",", topics);
  }

  @Override
  public boolean isUnbounded() {
    return true;
  }

  @Override
  public List<PCollection<KafkaRecord<byte[], byte[]>>> read(
      PBegin begin, String name, Consumer<String> listener) {
    describePartitions().forEach(listener);
    List<TopicPartition> partitions =
        brokers.ask(() -> {
          try (org.apache.kafka.clients.consumer.Consumer<byte[], byte[]> client =
              createConsumer(Map.of())) {
            return listPartitions(client);
          }
        });
    Map<String, Object> settings = settings();
    if (commits) {
      // Every partition has an offset by now, so this applies only to one that retention has
      // passed.
      settings.put("auto.offset.reset", "earliest");
    }
    KafkaIO.Read<byte[], byte[]> read =
        KafkaIO.readBytes()
            .withBootstrapServers(brokers.addresses())
            .withTopicPartitions(partitions)
            .withConsumerConfigUpdates(settings)
            .withConsumerFactoryFn(new Brokers.Consumers(brokers));
    read =
        switch (time) {
          case PROCESSING -> read.withProcessingTime();
          case APPEND -> read.withLogAppendTime();
          case CREATE -> read.withTimestampPolicyFactory(new CreateTime());
        };
    return List.of(
        begin.apply(name, read),
        begin.apply(
            name + ", added partitions", Read.from(new AddedPartitionsSource(this, partitions))));
  }

  @Override
  public Optional<OffsetStore> getOffsetStore() {
    return commits ? Optional.of(new KafkaOffsets(this)) : Optional.empty();
  }

  @Override
  public void decode(KafkaRecord<byte[], byte[]> message, VectorBuilder[] fields) {
    // Once the partition has been idle, Beam would give such a message some other time.
    if (time == Time.APPEND && message.getTimestampType() != KafkaTimestampType.LOG_APPEND_TIME) {
      throw new MainBeamException(
              BAD_VALUE,
              "the topic %s does not record the time at which a message was appended"
                  .formatted(MainBeamException.quote(message.getTopic())))
          .withFix(
              "set its message.timestamp.type to LogAppendTime, or use create or processing time");
    }
    BINARY.write(message.getKV().getKey(), fields[0]);
    BINARY.write(message.getKV().getValue(), fields[1]);
  }

  @Override
  public OptionalLong position(KafkaRecord<byte[], byte[]> message) {
    return OptionalLong.of(
        ((((long) topics.indexOf(message.getTopic()) << PARTITION_BITS) + message.getPartition())
                << OFFSET_BITS)
            + message.getOffset());
  }

  TopicPartition getPartition(long position) {
    long topicAndPartition = position >>> OFFSET_BITS;
    return new TopicPartition(
        topics.get((int) (topicAndPartition >>> PARTITION_BITS)),
        (int) (topicAndPartition % (1 << PARTITION_BITS)));
  }

  static long getOffset(long position) {
    return position % (1L << OFFSET_BITS);
  }

  @Override
  public String origin(KafkaRecord<byte[], byte[]> message) {
    return "topic %s, partition %s, offset %s"
        .formatted(message.getTopic(), message.getPartition(), message.getOffset());
  }

  /**
   * Where a new job starts in each partition, so that an idle one explains itself. It commits
   * nothing.
   */
  List<String> describePartitions() {
    return brokers.ask(() -> {
      try (org.apache.kafka.clients.consumer.Consumer<byte[], byte[]> client =
          createConsumer(Map.of())) {
        List<TopicPartition> partitions = listPartitions(client);
        client.assign(partitions);
        Map<TopicPartition, Long> ends = client.endOffsets(partitions, Brokers.PATIENCE);
        return partitions.stream()
            .map(partition ->
                describe(
                    partition,
                    client.position(partition, Brokers.PATIENCE),
                    requireNonNull(ends.get(partition))))
            .toList();
      }
    });
  }

  /** The {@code overrides} win over the user's options. */
  org.apache.kafka.clients.consumer.Consumer<byte[], byte[]> createConsumer(
      Map<String, String> overrides) {
    Map<String, String> options = new HashMap<>(brokers.options());
    options.put("allow.auto.create.topics", "false");
    options.putAll(overrides);
    return new Brokers.Consumers(new Brokers(brokers.addresses(), options)).apply(settings());
  }

  List<TopicPartition> listPartitions(
      org.apache.kafka.clients.consumer.Consumer<byte[], byte[]> client) {
    return topics.stream()
        .flatMap(topic -> partitionsOf(topic, client.partitionsFor(topic, Brokers.PATIENCE)))
        .toList();
  }

  private Stream<TopicPartition> partitionsOf(String topic, List<PartitionInfo> found) {
    if (found.isEmpty()) {
      throw new MainBeamException(
              BAD_SETTING,
              "the broker at %s has no topic %s"
                  .formatted(brokers.addresses(), MainBeamException.quote(topic)))
          .withFix("create it, or correct the name");
    }
    return found.stream()
        .mapToInt(PartitionInfo::partition)
        .sorted()
        .mapToObj(number -> new TopicPartition(topic, number));
  }

  private String describe(TopicPartition partition, long start, long end) {
    return "Kafka topic %s, partition %s: a new job starts at offset %s, with %s messages waiting%s"
        .formatted(
            partition.topic(),
            partition.partition(),
            start,
            end - start,
            start == end && time == Time.CREATE ? "; no window closes until it has a message" : "");
  }

  private Map<String, Object> settings() {
    Map<String, Object> settings =
        new HashMap<>(
            Map.of("isolation.level", onlyCommitted ? "read_committed" : "read_uncommitted"));
    if (!group.isEmpty()) {
      settings.put("group.id", group);
    }
    return settings;
  }
}
