package io.mainbeam.connector.kafka;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.io.kafka.KafkaRecord;
import org.apache.beam.sdk.io.kafka.KafkaRecordCoder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads the partitions that are added to the topics after the job starts, which Beam's source never
 * does on Spark and Flink. Savepoints store this object, with its {@link KafkaSource}.
 */
final class AddedPartitionsSource
    extends UnboundedSource<KafkaRecord<byte[], byte[]>, AddedPartitionsSource.Checkpoint> {
  /** The version of the stored format. */
  private static final long serialVersionUID = 1;

  final KafkaSource source;
  final List<TopicPartition> initialPartitions;

  /** The next offset of each added partition. */
  record Checkpoint(Map<TopicPartition, Long> offsets)
      implements UnboundedSource.CheckpointMark, Serializable {
    @Override
    public void finalizeCheckpoint() {}
  }

  AddedPartitionsSource(KafkaSource source, List<TopicPartition> initialPartitions) {
    this.source = source;
    this.initialPartitions = initialPartitions;
  }

  @Override
  public List<AddedPartitionsSource> split(int splitCount, PipelineOptions options) {
    return List.of(this);
  }

  @Override
  public UnboundedReader<KafkaRecord<byte[], byte[]>> createReader(
      PipelineOptions options, @Nullable Checkpoint checkpoint) {
    return new AddedPartitionsReader(this, checkpoint == null ? Map.of() : checkpoint.offsets());
  }

  @Override
  public Coder<Checkpoint> getCheckpointMarkCoder() {
    return SerializableCoder.of(Checkpoint.class);
  }

  @Override
  public Coder<KafkaRecord<byte[], byte[]>> getOutputCoder() {
    return KafkaRecordCoder.of(
        NullableCoder.of(ByteArrayCoder.of()), NullableCoder.of(ByteArrayCoder.of()));
  }
}
