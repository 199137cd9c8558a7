package io.mainbeam.connector.aws;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.connector.message.Messages;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.Passwords;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import java.io.Serializable;
import java.util.Map;
import org.apache.beam.sdk.io.aws2.common.ClientConfiguration;
import org.apache.beam.sdk.io.aws2.options.AwsOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;

/** A stream and its keys. Without keys, AWS's default credentials are used. */
record KinesisStream(String name, String accessKey, String secretKey) implements Serializable {
  /** Hop saves the name as it does a password. */
  static KinesisStream of(
      BindContext context, String name, String accessKey, String secretKey, String messageType) {
    Variables variables = context.variables();
    if (!messageType.isEmpty()) {
      Settings.choose(
          "the message type", variables.resolveFully(messageType), Map.of("String", true));
    }
    KinesisStream stream =
        new KinesisStream(
            Messages.required(context, "a stream", Passwords.readOption("stream", name, variables)),
            Passwords.read(accessKey, variables).strip(),
            Passwords.read(secretKey, variables).strip());
    if (stream.accessKey().isEmpty() != stream.secretKey().isEmpty()) {
      throw new MainBeamException(
              BAD_SETTING, "it has only one of the access key and the secret key")
          .withFix("give both, or neither to use AWS's default credentials");
    }
    return stream;
  }

  /** Hop knows only us-east-1, so that is the region where nothing names another. */
  ClientConfiguration client(PipelineOptions options) {
    ClientConfiguration.Builder client =
        ClientConfiguration.builder()
            .region(
                requireNonNullElse(options.as(AwsOptions.class).getAwsRegion(), Region.US_EAST_1));
    return (accessKey.isEmpty()
            ? client
            : client.credentialsProvider(
                StaticCredentialsProvider.create(AwsBasicCredentials.create(accessKey, secretKey))))
        .build();
  }

  @Override
  public String toString() {
    return "Kinesis " + name;
  }
}
