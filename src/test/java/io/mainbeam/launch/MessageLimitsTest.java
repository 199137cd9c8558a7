package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.servers.StubServer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a service would refuse fails by name, before anything is sent. */
class MessageLimitsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BeamKinesisProduce | <stream_name>s</stream_name><data_field>m</data_field><partition_key_field>m</partition_key_field><access_key>a</access_key><secret_key>b</secret_key> | 257 | more than 256 characters
          BeamPublish | <topic>projects/harbour-data/topics/taps</topic><message_type>String</message_type><message_field>m</message_field> | 7500001 | Pub/Sub allows at most 7500000
          """)
  void aValueThatIsTooLong(
      String type, String settings, int length, String problem, @TempDir Path folder)
      throws IOException {
    CaseFile job =
        new CaseFile(
            "--- read in: m String\n%s\n--- transform send: %s\n%s"
                .formatted("x".repeat(length), type, settings),
            folder);
    try (StubServer service = new StubServer(call -> StubServer.Reply.error(400, "not expected"))) {
      assertThat(
              Terminal.run(
                  false,
                  TestDatabase.commandLine(
                      job,
                      "Direct",
                      "--endpoint=" + service.url(),
                      "--awsRegion=eu-west-1",
                      "--pubsubRootUrl=" + service.url(),
                      "--project=harbour-data",
                      "--credentialFactoryClass=org.apache.beam.sdk.extensions.gcp.auth.NoopCredentialFactory")))
          .contains("BAD_VALUE in \"send\"", problem);
    }
  }
}
