package io.mainbeam.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.servers.StubServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Plants a password in each place that takes one, and looks for it in all that a user is shown. */
class PasswordsTest {
  private static final String PLAIN = "sesame";
  private static final String HIDDEN = "2be98afc86aa7f2e4cb79bd75cd93a2df";
  private static final String ROW = "--- read in: m String\nx\n--- transform use: ";
  private static final String QUERY =
      """
      --- transform use: TableInput
      <connection>db</connection><sql>SELECT 1</sql>
      --- file connection
      """;
  private static final String KAFKA =
      ROW
          + "BeamKafkaProduce\n"
          + "<bootstrap_servers>CLOSED</bootstrap_servers><topic>t</topic><message_field>m</message_field>";

  @TempDir Path folder;

  /**
   * Each job, and what its run must say. CLOSED is a port that refuses, and STUB a server that
   * knows no call.
   */
  static Stream<Arguments> places() {
    return Stream.of(
        Arguments.of(
            QUERY
                + "\"H2\": {\"databaseName\": \"mem:\", \"username\": \"u\", \"password\":"
                + " \"WORD\"}",
            "Finished"),
        Arguments.of(
            QUERY
                + "\"POSTGRESQL\": {\"hostname\": \"CLOSED\", \"password\": \"WORD\","
                + " \"attributes\": {\"EXTRA_OPTION_POSTGRESQL.sslpassword\": \"WORD\"}}",
            "UNREACHABLE"),
        Arguments.of(url("postgresql://CLOSED/d?password=WORD"), "cannot connect"),
        Arguments.of(url("postgresql://CLOSED?password=WORD"), "cannot connect"),
        Arguments.of(url("postgresql://CLOSED/d?password=WORD%zz"), "cannot connect"),
        Arguments.of(url("postgresql://127.0.0.1:WORD@127.0.0.1/d"), "cannot connect"),
        Arguments.of(url("mariadb://127.0.0.1:WORD/x@127.0.0.1/d"), "cannot connect"),
        Arguments.of(url("mariadb://[?password=WORD"), "cannot connect"),
        Arguments.of(url("h2:mem:;PASSWORD=WORD;oops"), "cannot connect"),
        Arguments.of(url("h2:${UNSET};PASSWORD=WORD"), "nothing sets the variable UNSET"),
        Arguments.of(
            kafka(
                "SASL_PLAINTEXT",
                "sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"u\""
                    + " password=\"WORD\";"),
            "UNREACHABLE"),
        Arguments.of(
            kafka(
                "SASL_PLAINTEXT",
                "sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required password=open"
                    + " WORD;"),
            "sasl.jaas.config is not valid"),
        Arguments.of(
            kafka(
                "SASL_PLAINTEXT",
                "sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule WORD;"),
            "sasl.jaas.config is not valid"),
        Arguments.of(kafka("SSL", "ssl.keystore.password", "WORD"), "cannot use the Kafka broker"),
        Arguments.of(
            """
            --- transform use: BeamKinesisConsume
            <access_key>WORD</access_key><secret_key>WORD</secret_key><stream_name>s</stream_name><data_field>m</data_field>
            --- expect-stream out
            """,
            "KinesisException"),
        Arguments.of(
            ROW
                + "Rest\n"
                + "<url>STUB?key=SPELT</url><httpLogin>u</httpLogin><httpPassword>WORD</httpPassword>",
            "Finished"),
        Arguments.of(
            ROW
                + "Rest\n"
                + "<url>http://u:SPELT@CLOSED/?key=SPELT</url><httpLogin>u</httpLogin><httpPassword>WORD</httpPassword>",
            "cannot be reached"),
        Arguments.of(ROW + "Rest\n<url>http://u:WORD/x@CLOSED/</url>", "is no HTTP or HTTPS URL"),
        Arguments.of(
            ROW + "Rest\n<url>http://${UNSET}/?key=WORD</url>", "nothing sets the variable UNSET"),
        Arguments.of(
            ROW
                + "Rest\n"
                + "<url>STUB</url><trustStoreFile>${DIR}/in.txt</trustStoreFile><trustStorePassword>WORD</trustStorePassword>",
            "cannot read"),
        Arguments.of(
            ROW
                + "Rest\n"
                + "<connection_name>db</connection_name>\n"
                + "--- file connection\n"
                + "\"base_url\": \"http://CLOSED\", \"auth_type\": \"Bearer\", \"bearer_token\":"
                + " \"WORD\"",
            "cannot be reached"),
        Arguments.of(
            ROW
                + "Rest\n"
                + "<connection_name>db</connection_name>\n"
                + "--- file connection\n"
                + "\"base_url\": \"STUB\", \"auth_header_name\": \"Key\", \"auth_header_prefix\":"
                + " \"a\\n"
                + "b\", \"auth_header_value\": \"WORD\"",
            "cannot be sent"));
  }

  private static String url(String rest) {
    return QUERY + "\"GENERIC\": {\"manualUrl\": \"jdbc:%s\"}".formatted(rest);
  }

  private static String kafka(String protocol, String option, String value) {
    return Stream.of(
            Map.entry("max.block.ms", "50"),
            Map.entry("sasl.mechanism", "PLAIN"),
            Map.entry("security.protocol", protocol),
            Map.entry(option, value))
        .map(line ->
            "<config_option><parameter>%s</parameter><value>%s</value></config_option>"
                .formatted(line.getKey(), line.getValue()))
        .collect(joining("", KAFKA + "<config_options>", "</config_options>"));
  }

  @ParameterizedTest
  @MethodSource("places")
  void aPasswordIsShownNowhere(String text, String outcome) throws IOException {
    try (Socket closed = new Socket();
        StubServer stub =
            new StubServer(call -> new StubServer.Reply(400, Map.of(), new byte[0]))) {
      // Bound but not listening, it refuses connections, and no server can take its port.
      closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      for (String saved : List.of(PLAIN, "Encrypted " + HIDDEN, "${OPEN}", "${SHUT}")) {
        Path project = Files.createTempDirectory(folder, "job");
        CaseFile job =
            project(
                text.replace("WORD", saved)
                    .replace("SPELT", saved.startsWith("$") ? "${OPEN}" : PLAIN)
                    .replace("CLOSED", "127.0.0.1:" + closed.getLocalPort())
                    .replace("STUB", stub.url()),
                project);
        Path report = project.resolve("report.html");
        String ran =
            allOutput(
                job,
                "--report",
                report.toString(),
                "--endpoint=" + stub.url(),
                "--awsRegion=eu-west-1");
        assertThat(ran).as(saved).contains(outcome);
        assertThat(
                ran
                    + allOutput(job, "--explain")
                    + allOutput(job, "--check")
                    + (outcome.equals("Finished") ? Files.readString(report) : ""))
            .as(saved)
            .doesNotContain(
                PLAIN, HIDDEN, Base64.getEncoder().encodeToString(("u:" + PLAIN).getBytes(UTF_8)));
      }
    }
  }

  /**
   * The file "connection" holds the settings of a database's or a service's entry in the metadata.
   */
  private static CaseFile project(String text, Path project) throws IOException {
    CaseFile job = new CaseFile(text, project);
    job.variables.putAll(Map.of("OPEN", PLAIN, "SHUT", "Encrypted " + HIDDEN));
    if (Files.exists(project.resolve("connection"))) {
      Path metadata = project.resolve("metadata.json");
      Files.writeString(
          metadata,
          "{\"rdbms\": [{\"name\": \"db\", \"rdbms\": {%1$s}}], \"restconnection\": [{\"name\": \"db\", %1$s}], %2$s"
              .formatted(
                  Files.readString(project.resolve("connection")),
                  Files.readString(metadata).substring(1)));
    }
    return job;
  }

  /** With what libraries print or log on their own. */
  private static String allOutput(CaseFile job, String... options) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream all = new PrintStream(bytes, true, UTF_8);
    PrintStream out = System.out;
    PrintStream err = System.err;
    StreamHandler log = new StreamHandler(all, new SimpleFormatter());
    Logger.getLogger("").addHandler(log);
    System.setOut(all);
    System.setErr(all);
    try {
      MainBeamException failure =
          Cli.run(TestDatabase.commandLine(job, "Local", options), all, all);
      if (failure != null) {
        failure.printStackTrace(all);
      }
    } finally {
      System.setOut(out);
      System.setErr(err);
      Logger.getLogger("").removeHandler(log);
      log.flush();
    }
    return bytes.toString(UTF_8);
  }
}
