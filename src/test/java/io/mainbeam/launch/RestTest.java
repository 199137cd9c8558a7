package io.mainbeam.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.mainbeam.plan.Tuning;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the REST client against servers on the loopback address. */
class RestTest {
  @TempDir Path folder;

  private final AtomicInteger tries = new AtomicInteger();
  private final List<HttpServer> servers = new ArrayList<>();

  @BeforeEach
  void start() throws IOException {
    while (servers.size() < 2) {
      HttpServer server =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      server.createContext("/", this::answer);
      server.start();
      servers.add(server);
    }
  }

  @AfterEach
  void stop() {
    servers.forEach(server -> server.stop(0));
  }

  private String url(int server) {
    return "http://127.0.0.1:" + servers.get(server).getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    byte[] echo =
        String.join(
                " ",
                exchange.getRequestMethod(),
                exchange.getRequestURI().toString(),
                exchange.getRequestHeaders().getFirst("Authorization"),
                exchange.getRequestHeaders().getFirst("X-Note"),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8))
            .getBytes(UTF_8);
    if (path.equals("/silent")) {
      return;
    }
    exchange.getResponseHeaders().add("Location", url(1) + "/there");
    exchange.sendResponseHeaders(
        path.equals("/moved")
            ? 307
            : path.equals("/busy") && tries.incrementAndGet() < 3
                ? 503
                : path.equals("/gone") ? 404 : 200,
        echo.length);
    exchange.getResponseBody().write(echo, 0, path.equals("/stalls") ? 1 : echo.length);
    exchange.getResponseBody().flush();
    if (!path.equals("/stalls")) {
      exchange.close();
    }
  }

  private CaseFile run(String lines, String settings, String engine) throws IOException {
    CaseFile job =
        new CaseFile(
            """
            --- read in: url String, note String
            %s
            --- transform rest: Rest
            <urlInField>Y</urlInField><urlField>url</urlField><method>POST</method><bodyField>note</bodyField>
            <httpLogin>u</httpLogin><httpPassword>secret</httpPassword><headers><header><name>X-Note</name><field>note</field></header></headers>
            <parameters><parameter><name>q</name><field>note</field></parameter></parameters><result><name>body</name><code>status</code></result>%s
            --- transform keep: SelectValues
            <fields><field><name>status</name></field><field><name>body</name></field></fields>
            --- expect out
            """
                .formatted(lines.replace("@", url(0)), settings),
            Files.createTempDirectory(folder, "case"));
    new Launcher(job.request(engine, Tuning.DEFAULT), line -> {}).run();
    return job;
  }

  @Test
  void sendsValuesAsTextRetriesAndKeepsSecretsFromOtherServers() throws IOException {
    String retries =
        "<retryTimes>2</retryTimes><retryDelayMs>1</retryDelayMs><retryMethods><retryMethod>POST</retryMethod></retryMethods>"
            + "<retryStatusCodes><retryStatusCode>503</retryStatusCode></retryStatusCodes>";
    assertThat(run("@/gone?a=1;b&c=d e\n@/busy;x\n@/moved;x", retries, "Direct").written("out"))
        .containsExactlyInAnyOrder(
            "404;POST /gone?a=1&q=b%26c%3Dd%20e Basic dTpzZWNyZXQ= b&c=d e b&c=d e",
            "200;POST /busy?q=x Basic dTpzZWNyZXQ= x x", "200;POST /there null null x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          @/silent?key=secret;x => nothing came within the read timeout of 200 ms
          @/stalls?key=secret;x => nothing came within the read timeout of 200 ms
          @/;"secret␊Host: other" => the header "X-Note" cannot be sent
          @/;secret ë => the header "X-Note" cannot be sent
          file:///etc/hosts?key=secret;x => is no HTTP or HTTPS URL
          """)
  void namesAFailureWithoutSecrets(String line, String problem) {
    assertThatThrownBy(() ->
            run(
                line,
                "<readTimeout>200</readTimeout><connectionTimeout>1500</connectionTimeout>",
                "Local"))
        .hasMessageContaining(problem)
        .hasMessageNotContaining("secret");
  }
}
