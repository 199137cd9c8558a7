package io.mainbeam.connector.kafka;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;
import java.util.stream.Stream;

/** Hop's "Beam Kafka consume": a key and a message for each record of some topics. */
@Summary(
    name = "Beam Kafka consume",
    note = "String messages. Avro messages need a schema registry, which is refused.")
record BeamKafkaConsume(
    @JsonProperty("bootstrap_servers") String servers,
    String topics,
    @JsonProperty("group_id") String group,
    @JsonProperty("key_field") String keyField,
    @JsonProperty("message_field") String messageField,
    @JsonProperty("message_type") String messageType,
    @JsonProperty("use_log_append_time") boolean usesAppendTime,
    @JsonProperty("use_create_time") boolean usesCreateTime,
    @JsonProperty("restrict_to_committed") boolean onlyCommitted,
    @JsonProperty("allow_commit_on_consumed") boolean commits,
    @JsonProperty("config_options/config_option") List<Brokers.Option> options)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    String type = context.variables().resolveFully(messageType);
    if (!type.isEmpty() && !type.equalsIgnoreCase("String")) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "messages of type %s need a schema registry, which is not supported"
                  .formatted(MainBeamException.quote(type)))
          .withFix("read String messages");
    }
    Brokers brokers = Brokers.of(context, servers, options);
    String groupId =
        brokers.options().getOrDefault("group.id", context.variables().resolveFully(group).strip());
    boolean commitsOffsets =
        commits || Boolean.parseBoolean(brokers.options().get("enable.auto.commit"));
    if (commitsOffsets && groupId.isEmpty()) {
      throw new MainBeamException(BAD_SETTING, "it commits offsets, but has no group id")
          .withFix("give one, or turn committing off");
    }
    KafkaSource source =
        new KafkaSource(
            brokers,
            Stream.of(Messages.required(context, "a topic", topics).split(",", -1))
                .map(String::strip)
                .filter(topic -> !topic.isEmpty())
                .distinct()
                .toList(),
            groupId,
            usesCreateTime
                ? KafkaSource.Time.CREATE
                : usesAppendTime ? KafkaSource.Time.APPEND : KafkaSource.Time.PROCESSING,
            onlyCommitted,
            commitsOffsets);
    context.verify(source::describePartitions);
    return Messages.read(
        context,
        source,
        List.of(
            Messages.Raw.text(Messages.required(context, "a key field", keyField)),
            Messages.Raw.text(Messages.required(context, "a message field", messageField))),
        errorCode());
  }
}
