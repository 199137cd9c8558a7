package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tools change nothing outside the process, and show no variable's value. */
class ToolSafetyTest {
  @TempDir Path directory;

  @Test
  void previewSendsOnlyGetAndHeadRequests() throws IOException {
    List<String> methods = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          methods.add(exchange.getRequestMethod());
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    server.start();
    try {
      CaseFile job =
          new CaseFile(
              """
              --- read in: method String
              GET
              delete
              HEAD
              POST
              --- transform call: Rest
              <url>http://127.0.0.1:%s/</url><dynamicMethod>Y</dynamicMethod><methodFieldName>method</methodFieldName>
              <result><code>status</code></result>
              --- expect out
              """
                  .formatted(server.getAddress().getPort()),
              directory);
      assertThat(runCommand(true, job, "--preview", "call"))
          .contains("2 requests not sent")
          .containsPattern("POST +<null>");
      assertThat(methods).containsExactly("GET", "HEAD");
      methods.clear();
      runCommand(true, job);
      assertThat(methods).containsExactly("GET", "DELETE", "HEAD", "POST");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void reportsReplaceOnlyEarlierReports() throws IOException {
    CaseFile job =
        new CaseFile(
            """
            --- file page.html
            <p>An input that a row names</p>
            --- read in: name String
            page.html
            --- expect out
            """,
            directory);
    Path page = directory.resolve("page.html");
    assertThat(runCommand(false, job, "--report", page.toString()))
        .contains("--report would replace");
    assertThat(runCommand(false, job, "--test", "--junit", page.toString()))
        .contains("--junit would replace");
    assertThat(page).content().contains("An input");
    String report = directory.resolve("report.html").toString();
    runCommand(true, job, "--report", report);
    runCommand(true, job, "--report", report);
  }

  @Test
  void plansAndErrorsShowPlaceholders() throws IOException {
    CaseFile job =
        new CaseFile(
            """
            --- read in: name String
            a
            --- transform map: ValueMapper
            <field_to_use>name</field_to_use><non_match_default>${API_TOKEN} ${REGION}</non_match_default>
            <fields><field><source_value>b</source_value><target_value>c</target_value></field></fields>
            --- transform stop: Abort
            <row_threshold>0</row_threshold><abort_option>ABORT_WITH_ERROR</abort_option>
            --- expect out
            --- variables
            API_TOKEN=Heron2207
            REGION=Argyll
            """,
            directory);
    assertThat(runCommand(true, job, "--explain"))
        .contains("${API_TOKEN} ${REGION}")
        .doesNotContain("Heron", "Argyll");
    assertThat(runCommand(true, job, "--explain=mermaid")).doesNotContain("Heron", "Argyll");
    assertThat(runCommand(true, job, "--preview", "map")).contains("${API_TOKEN} Argyll");
    Path report = directory.resolve("report.html");
    assertThat(runCommand(false, job, "--verbose", "--report", report.toString()))
        .contains("${API_TOKEN} Argyll")
        .doesNotContain("Heron");
    assertThat(report).content().contains("${API_TOKEN}").doesNotContain("Heron");
  }

  private static String runCommand(boolean succeeds, CaseFile job, String... options) {
    return Terminal.run(succeeds, job.toArguments("Local", options));
  }
}
