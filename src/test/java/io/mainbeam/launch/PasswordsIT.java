package io.mainbeam.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.servers.StubServer;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job with a password in every connector runs on real clusters, which then show it nowhere. */
class PasswordsIT {
  private static final String PLANTED = "sesame";
  private static final String H2 =
      org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().getPath();

  @TempDir Path folder;

  /** Runs the job, and returns what it printed. No row reaches Kinesis. */
  private String run(Shell command, String engine) throws Exception {
    try (StubServer service =
        new StubServer(call -> StubServer.Reply.json(200, call.query("key").equals(PLANTED)))) {
      CaseFile job =
          new TestDatabase("H2", "mem:;PASSWORD=" + PLANTED, "", "", "")
              .project(
                  """
                  --- transform query: TableInput
                  <connection>db</connection><sql>SELECT 'x' AS m</sql>
                  --- transform call: Rest
                  <url>%1$s?key=${WORD}</url><httpLogin>u</httpLogin><httpPassword>${WORD}</httpPassword><result><name>known</name></result>
                  --- expect out
                  x;true
                  --- transform kafka: BeamKafkaProduce
                  <bootstrap_servers>%2$s</bootstrap_servers><topic>passwords</topic><message_field>m</message_field>
                  <config_options><config_option><parameter>ssl.key.password</parameter><value>${WORD}</value></config_option></config_options>
                  --- read none: m String
                  --- transform kinesis: BeamKinesisProduce
                  <access_key>${WORD}</access_key><secret_key>${WORD}</secret_key><stream_name>s</stream_name><data_field>m</data_field>
                  --- hops
                  query -> call -> out
                  call -> kafka
                  none -> kinesis
                  --- file environment.json
                  {"variables": [{"name": "WORD", "value": "%3$s"},
                    {"name": "KEYS", "value": "{\\"@type\\": \\"StaticCredentialsProvider\\", \\"accessKeyId\\": \\"a\\", \\"secretAccessKey\\": \\"%3$s\\"}"}]}
                  """
                      .formatted(service.url(), Shell.environment("KAFKA_BROKER"), PLANTED),
                  folder);
      String printed =
          job.on(command, engine)
              .with(
                  folder.resolve("environment.json").toString(),
                  "--verbose",
                  "--awsCredentialsProvider=${KEYS}",
                  "--awsRegion=eu-west-1",
                  "--endpoint=" + service.url())
              .run(true);
      job.assertExpected(engine);
      return printed;
    }
  }

  /** The event log holds all that Spark's pages show, and leads to the executors' logs. */
  @Test
  void spark() throws Exception {
    Path logs = Files.createDirectory(folder.resolve("events"));
    String printed =
        run(
            Shell.submit(
                "Spark",
                "--jars",
                H2,
                "--conf",
                "spark.eventLog.enabled=true",
                "--conf",
                "spark.eventLog.dir=" + logs),
            "Spark");
    String events = Files.readString(logs.toFile().listFiles(file -> !file.isHidden())[0].toPath());
    StringBuilder executors = new StringBuilder();
    for (MatchResult link :
        Pattern.compile("\"stderr\":\"(http://127\\.0\\.0\\.1:[^\"]+)\"")
            .matcher(events)
            .results()
            .toList()) {
      try (InputStream page =
          URI.create(link.group(1) + "&byteLength=1000000").toURL().openStream()) {
        executors.append(new String(page.readAllBytes(), UTF_8));
      }
    }
    assertThat(events).contains("SparkListenerEnvironmentUpdate", "kinesis");
    assertThat(executors).contains("ssl.key.password");
    assertThat(printed + events + executors).doesNotContain(PLANTED);
  }

  @Test
  void flink() throws Exception {
    OwnFlink flink = new OwnFlink(60);
    try (Shell.Running manager = flink.manager().start();
        Shell.Running worker = flink.worker().start()) {
      Shell.until("Flink is up", () -> manager.output().contains("Registering TaskManager"));
      String printed =
          run(flink.client("run", "-C", "file://" + H2, "--class", "MainBeam", Shell.JAR), "Flink");
      String job = "/jobs/" + Shell.status(flink.address() + "/jobs").at("/jobs/0/id").asText();
      StringBuilder pages = new StringBuilder();
      for (String page :
          List.of(
              job,
              job + "/config",
              job + "/plan",
              job + "/accumulators",
              job + "/exceptions",
              job + "/execution-result",
              "/jobmanager/config")) {
        pages.append(Shell.status(flink.address() + page));
      }
      assertThat(pages).as("Beam's options and the graph").contains("awsRegion", "kinesis");
      assertThat(worker.output()).contains("ssl.key.password");
      assertThat(printed + pages + manager.output() + worker.output()).doesNotContain(PLANTED);
    }
  }
}
