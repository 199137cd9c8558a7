package io.mainbeam.connector.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.io.kafka.KafkaRecord;
import org.apache.beam.sdk.io.kafka.KafkaTimestampType;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Watches the topics' partitions, and reads each added one from its beginning. */
final class AddedPartitionsReader
    extends UnboundedSource.UnboundedReader<KafkaRecord<byte[], byte[]>> {
  private static final long DISCOVERY_INTERVAL_MILLIS = 2000;
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(10);
  private static final long MIN_TIME = BoundedWindow.TIMESTAMP_MIN_VALUE.getMillis();

  private final AddedPartitionsSource owner;
  private final KafkaSource source;
  private final Map<TopicPartition, Long> nextOffsets;
  private final Map<TopicPartition, Long> maxTimes = new HashMap<>();

  /** It is never assigned a partition, so it does not cache the topics' metadata. */
  private final Consumer<byte[], byte[]> metadataConsumer;

  private @Nullable Consumer<byte[], byte[]> consumer;
  private Iterator<ConsumerRecord<byte[], byte[]>> batch = Collections.emptyIterator();
  private @Nullable KafkaRecord<byte[], byte[]> current;
  private long currentTime;
  private long discoveryTime = MIN_TIME;
  private long watermark = MIN_TIME;

  AddedPartitionsReader(AddedPartitionsSource owner, Map<TopicPartition, Long> nextOffsets) {
    this.owner = owner;
    this.nextOffsets = new HashMap<>(nextOffsets);
    source = owner.source;
    metadataConsumer = source.createConsumer(Map.of());
  }

  @Override
  public boolean start() {
    return advance();
  }

  @Override
  public boolean advance() {
    if (!batch.hasNext()) {
      discoverPartitions();
      updateWatermark();
      if (consumer != null) {
        batch = consumer.poll(POLL_TIMEOUT).iterator();
      }
      if (!batch.hasNext()) {
        return false;
      }
    }
    ConsumerRecord<byte[], byte[]> message = batch.next();
    TopicPartition partition = new TopicPartition(message.topic(), message.partition());
    currentTime =
        source.time() == KafkaSource.Time.PROCESSING
            ? System.currentTimeMillis()
            : message.timestamp();
    nextOffsets.put(partition, message.offset() + 1);
    maxTimes.merge(partition, currentTime, Math::max);
    current =
        new KafkaRecord<>(
            message.topic(),
            message.partition(),
            message.offset(),
            message.timestamp(),
            KafkaTimestampType.valueOf(message.timestampType().name()),
            message.headers(),
            message.key(),
            message.value());
    return true;
  }

  private void discoverPartitions() {
    long now = System.currentTimeMillis();
    if (now < discoveryTime + DISCOVERY_INTERVAL_MILLIS) {
      return;
    }
    try {
      List<TopicPartition> added = new ArrayList<>(source.listPartitions(metadataConsumer));
      added.removeAll(owner.initialPartitions);
      if (added.size() > (consumer == null ? 0 : consumer.assignment().size())) {
        assign(added);
      }
      discoveryTime = now;
    } catch (RetriableException e) {
      // The watermark waits until the brokers answer again.
    }
  }

  private void assign(List<TopicPartition> partitions) {
    Consumer<byte[], byte[]> assigned =
        consumer == null
            ? source.createConsumer(Map.of("auto.offset.reset", "earliest"))
            : consumer;
    consumer = assigned;
    assigned.assign(partitions);
    nextOffsets.forEach(assigned::seek);
    if (source.commits()) {
      KafkaOffsets.commitStartOffsets(assigned);
    }
  }

  /** A partition that is not yet known can hold only messages since the last discovery. */
  private void updateWatermark() {
    if (source.time() == KafkaSource.Time.PROCESSING) {
      watermark = System.currentTimeMillis();
      return;
    }
    long time = discoveryTime;
    if (consumer != null) {
      for (TopicPartition partition : consumer.assignment()) {
        if (consumer.currentLag(partition).orElse(1) > 0) {
          time = Math.min(time, maxTimes.getOrDefault(partition, MIN_TIME));
        }
      }
    }
    watermark = Math.max(watermark, time - KafkaSource.MAX_DISORDER_MILLIS);
  }

  @Override
  public KafkaRecord<byte[], byte[]> getCurrent() {
    return requireNonNull(current);
  }

  @Override
  public Instant getCurrentTimestamp() {
    return Instant.ofEpochMilli(currentTime);
  }

  @Override
  public Instant getWatermark() {
    return Instant.ofEpochMilli(watermark);
  }

  @Override
  public UnboundedSource.CheckpointMark getCheckpointMark() {
    return new AddedPartitionsSource.Checkpoint(Map.copyOf(nextOffsets));
  }

  @Override
  public AddedPartitionsSource getCurrentSource() {
    return owner;
  }

  @Override
  public void close() {
    metadataConsumer.close();
    if (consumer != null) {
      consumer.close();
    }
  }
}
