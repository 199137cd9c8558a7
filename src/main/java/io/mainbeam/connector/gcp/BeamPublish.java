package io.mainbeam.connector.gcp;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;

/** Hop's "Beam GCP Pub/Sub: Publish". */
@Summary(
    name = "Beam GCP Pub/Sub publish",
    note = "An empty message is an error, as Pub/Sub takes none.")
record BeamPublish(
    String topic,
    @JsonProperty("message_type") String messageType,
    @JsonProperty("message_field") String messageField)
    implements Transform {
  private static final int LARGEST_MESSAGE = 10_000_000;

  /** Beam sends a batch's messages in Base64, within a request of the same limit. */
  private static final int LARGEST_IN_BATCH = LARGEST_MESSAGE / 4 * 3;

  @Override
  public Outputs bind(BindContext context) {
    // Both types send the field's text or bytes.
    PubSubSettings.isText(context, messageType);
    Field message =
        context.input().field(Messages.required(context, "a message field", messageField));
    return Messages.write(
        context,
        context.input(),
        new PubSubSink(PubSubSettings.path(context, "topic", topic)),
        List.of(
            Messages.nonEmpty(
                message,
                "Pub/Sub",
                context.input().node().isUnbounded() ? LARGEST_MESSAGE : LARGEST_IN_BATCH)));
  }
}
