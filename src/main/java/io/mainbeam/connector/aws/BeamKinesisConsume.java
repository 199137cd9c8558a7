package io.mainbeam.connector.aws;

import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.aws.KinesisSource.Part;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.expr.Operand;
import io.mainbeam.hop.WholeNumbers;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hop's "Beam Kinesis consume". The misspelt names of its settings are Hop's. */
@Summary(
    name = "Beam Kinesis consume",
    note =
        "It starts at the latest record. With a most number of records or a longest time, it is a"
            + " batch.")
record BeamKinesisConsume(
    @JsonProperty("access_key") String accessKey,
    @JsonProperty("secret_key") String secretKey,
    @JsonProperty("stream_name") String stream,
    @JsonProperty("message_type") String messageType,
    @JsonProperty("unique_id_field") String idField,
    @JsonProperty("data_field") String dataField,
    @JsonProperty("partition_key_field") String partitionKeyField,
    @JsonProperty("sequence_number_field") String sequenceField,
    @JsonProperty("sub_sequence_number_field") String subSequenceField,
    @JsonProperty("shard_id_field") String shardField,
    @JsonProperty("stream_name_field") String streamField,
    @JsonProperty("max_num_records") String mostRecords,
    @JsonProperty("max_read_time_ms") String longestRead,
    @JsonProperty("up_to_date_threshold_ms") String upToDate,
    @JsonProperty("request_records_limit") String recordsInRequest,
    @JsonProperty("arrival_time_watermark_polity") boolean byArrival,
    @JsonProperty("arrival_time_watermark_polity_ms") String idleTime,
    @JsonProperty("processing_time_watermark_polity") boolean byProcessing,
    @JsonProperty("fixed_delay_rate_polity") boolean delays,
    @JsonProperty("fixed_delay_rate_polity_ms") String delay,
    @JsonProperty("max_capacity_per_shard") String shardCapacity)
    implements Transform {
  private static final long USUAL_DELAY_MILLIS = 1000;
  private static final int MOST_IN_A_REQUEST = 10_000;

  @Override
  public Outputs bind(BindContext context) {
    Map<Part, String> names =
        new EnumMap<>(
            Map.of(
                Part.ID,
                idField,
                Part.DATA,
                Messages.required(context, "a data field", dataField),
                Part.PARTITION_KEY,
                partitionKeyField,
                Part.SEQUENCE,
                sequenceField,
                Part.SUB_SEQUENCE,
                subSequenceField,
                Part.SHARD,
                shardField,
                Part.STREAM,
                streamField));
    names.replaceAll((part, name) -> context.variables().resolveFully(name));
    names.values().removeIf(String::isEmpty);
    KinesisSource.Pace pace =
        new KinesisSource.Pace(
            optional(context, "the most records", mostRecords, 1, Long.MAX_VALUE),
            millis(context, "the longest read", longestRead),
            millis(context, "the up to date threshold", upToDate),
            optional(context, "the records in a request", recordsInRequest, 1, MOST_IN_A_REQUEST),
            byArrival ? millis(context, "the watermark's idle time", idleTime) : null,
            byProcessing,
            delays
                ? requireNonNullElse(millis(context, "the delay", delay), USUAL_DELAY_MILLIS)
                : null,
            optional(context, "the capacity of a shard", shardCapacity, 1, Integer.MAX_VALUE));
    List<Messages.Raw> fields =
        names.entrySet().stream()
            .map(field ->
                field.getKey() == Part.SUB_SEQUENCE
                    ? new Messages.Raw(
                        field.getValue(),
                        digits ->
                            new Operand(Messages.text(digits), context.conventions().format(STRING))
                                .as(INTEGER))
                    : Messages.Raw.text(field.getValue()))
            .toList();
    return Messages.read(
        context,
        new KinesisSource(
            KinesisStream.of(context, stream, accessKey, secretKey, messageType),
            List.copyOf(names.keySet()),
            pace),
        fields,
        errorCode());
  }

  private static @Nullable Long millis(BindContext context, String setting, String text) {
    return optional(context, setting, text, 0, Long.MAX_VALUE);
  }

  private static @Nullable Long optional(
      BindContext context, String setting, String text, long least, long most) {
    return context.variables().resolveFully(text).isBlank()
        ? null
        : WholeNumbers.readWithin(least, most, setting, text, context.variables());
  }
}
