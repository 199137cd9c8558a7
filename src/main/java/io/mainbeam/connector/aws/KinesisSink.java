package io.mainbeam.connector.aws;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;

import io.mainbeam.beam.BeamSink;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.Vector;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.aws2.kinesis.KinesisIO;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Takes the data, and then a partition key. */
record KinesisSink(KinesisStream stream) implements BeamSink<KV<String, byte[]>> {
  private static final int LONGEST_KEY = 256;

  @Override
  public String target() {
    return stream.toString();
  }

  @Override
  public Coder<KV<String, byte[]>> coder() {
    return KvCoder.of(StringUtf8Coder.of(), ByteArrayCoder.of());
  }

  @Override
  public KV<String, byte[]> encode(Vector[] columns, int row) {
    String key =
        columns[1].isNull(row) || columns[1].length(row) == 0
            ? UUID.randomUUID().toString()
            : columns[1].getText(row);
    if (key.length() > LONGEST_KEY) {
      throw new MainBeamException(
              BAD_VALUE,
              "the partition key %s has more than %s characters"
                  .formatted(MainBeamException.quote(key), LONGEST_KEY))
          .withFix("use a shorter field, or a checksum of this one");
    }
    return KV.of(key, columns[0].getBytes(row));
  }

  /** Only Amazon's own client library could read aggregated records. */
  @Override
  public void write(
      PCollection<KV<String, byte[]>> records, String name, Consumer<String> listener) {
    records.apply(
        name,
        KinesisIO.<KV<String, byte[]>>write()
            .withStreamName(stream.name())
            .withClientConfiguration(stream.client(records.getPipeline().getOptions()))
            .withPartitioner(KV::getKey)
            .withSerializer(KV::getValue)
            .withRecordAggregationDisabled());
  }
}
