package io.mainbeam.connector.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import io.mainbeam.beam.BeamSource;
import io.mainbeam.value.VectorBuilder;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.io.aws2.kinesis.KinesisIO;
import org.apache.beam.sdk.io.aws2.kinesis.KinesisRecord;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.kinesis.common.InitialPositionInStream;

/** Some parts of each record, as bytes. */
record KinesisSource(KinesisStream stream, List<Part> parts, Pace pace)
    implements BeamSource<KinesisRecord> {
  enum Part {
    ID,
    DATA,
    PARTITION_KEY,
    SEQUENCE,
    SUB_SEQUENCE,
    SHARD,
    STREAM
  }

  /** Times are milliseconds, and null leaves Beam's default. */
  record Pace(
      @Nullable Long mostRecords,
      @Nullable Long longestRead,
      @Nullable Long upToDate,
      @Nullable Long recordsInRequest,
      @Nullable Long idleTime,
      boolean byProcessing,
      @Nullable Long delay,
      @Nullable Long shardCapacity)
      implements Serializable {
    KinesisIO.Read applyTo(KinesisIO.Read plain) {
      KinesisIO.Read read = mostRecords == null ? plain : plain.withMaxNumRecords(mostRecords);
      read = longestRead == null ? read : read.withMaxReadTime(Duration.millis(longestRead));
      read = upToDate == null ? read : read.withUpToDateThreshold(Duration.millis(upToDate));
      read =
          recordsInRequest == null
              ? read
              : read.withRequestRecordsLimit(Ints.saturatedCast(recordsInRequest));
      read =
          idleTime == null ? read : read.withArrivalTimeWatermarkPolicy(Duration.millis(idleTime));
      read = byProcessing ? read.withProcessingTimeWatermarkPolicy() : read;
      read = delay == null ? read : read.withFixedDelayRateLimitPolicy(Duration.millis(delay));
      return shardCapacity == null
          ? read
          : read.withMaxCapacityPerShard(Ints.saturatedCast(shardCapacity));
    }
  }

  @Override
  public String describe() {
    return stream.toString();
  }

  @Override
  public boolean isUnbounded() {
    return pace.mostRecords() == null && pace.longestRead() == null;
  }

  @Override
  public List<PCollection<KinesisRecord>> read(
      PBegin begin, String name, Consumer<String> listener) {
    listener.accept(stream + ": a new job gets only the records that arrive from now on");
    return List.of(
        begin.apply(
            name,
            pace.applyTo(
                KinesisIO.read()
                    .withStreamName(stream.name())
                    .withClientConfiguration(stream.client(begin.getPipeline().getOptions()))
                    .withInitialPositionInStream(InitialPositionInStream.LATEST))));
  }

  @Override
  public void decode(KinesisRecord message, VectorBuilder[] fields) {
    for (int place = 0; place < parts.size(); place++) {
      fields[place].addBytes(
          switch (parts.get(place)) {
            case ID -> message.getUniqueId();
            case DATA -> message.getDataAsBytes();
            case PARTITION_KEY -> message.getPartitionKey().getBytes(UTF_8);
            case SEQUENCE -> message.getSequenceNumber().getBytes(UTF_8);
            case SUB_SEQUENCE -> Long.toString(message.getSubSequenceNumber()).getBytes(UTF_8);
            case SHARD -> message.getShardId().getBytes(UTF_8);
            case STREAM -> message.getStreamName().getBytes(UTF_8);
          });
    }
  }

  @Override
  public String origin(KinesisRecord message) {
    return "stream %s, %s, sequence number %s"
        .formatted(message.getStreamName(), message.getShardId(), message.getSequenceNumber());
  }
}
