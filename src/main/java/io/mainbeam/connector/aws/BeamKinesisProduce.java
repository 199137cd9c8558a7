package io.mainbeam.connector.aws;

import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.expr.Literal;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;

/** Hop's "Beam Kinesis produce". Like Hop, it does not read the table of options. */
@Summary(
    name = "Beam Kinesis produce",
    note = "A row without a partition key gets a random one. Records are not aggregated.")
record BeamKinesisProduce(
    @JsonProperty("access_key") String accessKey,
    @JsonProperty("secret_key") String secretKey,
    @JsonProperty("stream_name") String stream,
    @JsonProperty("message_type") String messageType,
    @JsonProperty("data_field") String dataField,
    @JsonProperty("partition_key_field") String keyField)
    implements Transform {
  /** What a stream can be set to take; by default it takes a tenth of that. */
  private static final int LARGEST_RECORD = 10 << 20;

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    String key = context.variables().resolveFully(keyField);
    return Messages.write(
        context,
        input,
        new KinesisSink(KinesisStream.of(context, stream, accessKey, secretKey, messageType)),
        List.of(
            Messages.nonEmpty(
                input.field(Messages.required(context, "a data field", dataField)),
                "Kinesis",
                LARGEST_RECORD),
            key.isEmpty() ? Literal.nullOf(STRING) : input.field(key).operand().as(STRING)));
  }
}
