package io.mainbeam.connector.gcp;

import io.mainbeam.beam.BeamSource;
import io.mainbeam.value.VectorBuilder;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubIO;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubMessage;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** The payloads of a subscription, or of a new one to a topic. */
record PubSubSource(String path) implements BeamSource<PubsubMessage> {
  @Override
  public String describe() {
    return "Pub/Sub " + path;
  }

  @Override
  public boolean isUnbounded() {
    return true;
  }

  @Override
  public List<PCollection<PubsubMessage>> read(
      PBegin begin, String name, Consumer<String> listener) {
    PubsubIO.Read<PubsubMessage> read = PubsubIO.readMessagesWithMessageId();
    if (path.contains("/subscriptions/")) {
      return List.of(begin.apply(name, read.fromSubscription(path)));
    }
    Projects.useIfNone(begin.getPipeline().getOptions(), path.split("/", -1)[1]);
    listener.accept(
        "Pub/Sub %s: a new subscription gets only what is published from now on".formatted(path));
    return List.of(begin.apply(name, read.fromTopic(path)));
  }

  @Override
  public void decode(PubsubMessage message, VectorBuilder[] fields) {
    fields[0].addBytes(message.getPayload());
  }

  @Override
  public String origin(PubsubMessage message) {
    return "%s, message %s".formatted(path, message.getMessageId());
  }
}
