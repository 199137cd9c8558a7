package io.mainbeam.connector.kafka;

import com.google.common.collect.Maps;
import io.mainbeam.beam.OffsetStore;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The offsets of a consumer group. Each has the watermark of its commit as metadata. */
record KafkaOffsets(KafkaSource source) implements OffsetStore {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaOffsets.class);

  /** The number is the version of this format. */
  private static final String WATERMARK_PREFIX = "mainbeam-1 watermark=";

  @Override
  public long getPartitionId(long position) {
    return position - KafkaSource.getOffset(position);
  }

  @Override
  public long initialize() {
    return source
        .brokers()
        .ask(() -> {
          try (Consumer<byte[], byte[]> consumer = source.createConsumer(Map.of())) {
            List<TopicPartition> partitions = source.listPartitions(consumer);
            consumer.assign(partitions);
            return commitStartOffsets(consumer).stream()
                .map(OffsetAndMetadata::metadata)
                .filter(metadata -> metadata.startsWith(WATERMARK_PREFIX))
                .mapToLong(
                    metadata -> Long.parseLong(metadata.substring(WATERMARK_PREFIX.length())))
                .max()
                .orElse(Long.MIN_VALUE);
          }
        });
  }

  /**
   * Gives an offset to each assigned partition without one, or a restart at "latest" would skip
   * what this job has read and not written. Returns the offsets that existed.
   */
  static List<OffsetAndMetadata> commitStartOffsets(Consumer<byte[], byte[]> consumer) {
    Set<TopicPartition> partitions = consumer.assignment();
    Map<TopicPartition, OffsetAndMetadata> committed =
        Maps.filterValues(consumer.committed(partitions, Brokers.PATIENCE), Objects::nonNull);
    Map<TopicPartition, OffsetAndMetadata> starts = new HashMap<>();
    for (TopicPartition partition : partitions) {
      if (!committed.containsKey(partition)) {
        // The partition was added after the group began to read its topic, so all of it is unread.
        if (committed.keySet().stream()
            .anyMatch(other -> other.topic().equals(partition.topic()))) {
          consumer.seekToBeginning(List.of(partition));
        }
        starts.put(
            partition, new OffsetAndMetadata(consumer.position(partition, Brokers.PATIENCE)));
      }
    }
    consumer.commitSync(starts, Brokers.PATIENCE);
    return List.copyOf(committed.values());
  }

  @Override
  public void commit(Collection<Long> positions, long earliestHeldTime, long watermark) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    positions.forEach(position ->
        offsets.put(source.getPartition(position), KafkaSource.getOffset(position) + 1));
    try (Consumer<byte[], byte[]> consumer = source.createConsumer(Map.of())) {
      // A message's own time may be out of order, so an earlier offset may still be in a window.
      if (source.time() != KafkaSource.Time.PROCESSING) {
        consumer
            .offsetsForTimes(
                Maps.toMap(offsets.keySet(), partition -> Math.max(0, earliestHeldTime)),
                Brokers.PATIENCE)
            .forEach((partition, held) -> {
              if (held != null) {
                offsets.merge(partition, held.offset(), Math::min);
              }
            });
      }
      consumer.commitSync(
          Map.copyOf(
              Maps.transformValues(
                  offsets, offset -> new OffsetAndMetadata(offset, WATERMARK_PREFIX + watermark))),
          Brokers.PATIENCE);
    } catch (RetriableException e) {
      // No row depends on this commit, and the next one covers it.
      LOG.warn(
          "Did not commit the offsets {} of the group {}: {}",
          offsets,
          source.group(),
          e.getMessage());
    }
  }
}
