package io.mainbeam.connector.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.file.FileList;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Secrets;
import io.mainbeam.hop.Passwords;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Require;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;

/**
 * How a service is reached: Hop's "REST connection", or the same settings in a transform, under
 * other names.
 */
record RestConnection(
    @JsonProperty("base_url") String baseUrl,
    @JsonProperty("connect_timeout") @JsonAlias("connectionTimeout") String connectTimeout,
    @JsonProperty("read_timeout") @JsonAlias("readTimeout") String readTimeout,
    @JsonProperty("proxy_host") @JsonAlias("proxyHost") String proxyHost,
    @JsonProperty("proxy_port") @JsonAlias("proxyPort") String proxyPort,
    @JsonProperty("proxy_scheme") String proxyScheme,
    @JsonProperty("proxy_username") String proxyUser,
    @JsonProperty("non_proxy_hosts") String directHosts,
    @JsonProperty("auth_type") String authentication,
    @JsonAlias("httpLogin") String username,
    @JsonAlias("httpPassword") String password,
    @JsonProperty("bearer_token") String token,
    @JsonProperty("auth_header_name") String keyHeader,
    @JsonProperty("auth_header_prefix") String keyPrefix,
    @JsonProperty("auth_header_value") String key,
    String trustStoreFile,
    String trustStorePassword,
    String keyStoreFile,
    boolean ignoreSsl,
    @JsonProperty("pagination_type") String pagination) {
  private static final long USUAL_CONNECT_MILLIS = 10_000;
  private static final long USUAL_READ_MILLIS = 60_000;
  private static final int USUAL_PROXY_PORT = 8080;

  boolean pages() {
    return !pagination.isEmpty() && !pagination.equals("NONE");
  }

  /** {@code home} is a URL of the one server that gets the credentials, or empty if any may. */
  Route route(BindContext context, String home) {
    if (!keyStoreFile.isEmpty()) {
      throw Rest.refusal("a client certificate (keyStoreFile)");
    }
    Variables variables = context.variables();
    String proxy = variables.resolveFully(proxyHost);
    if (!proxy.isEmpty()
        && (!(proxyUser + directHosts).isEmpty() || proxyScheme.equalsIgnoreCase("https"))) {
      throw Rest.refusal("a proxy with a user name, with HTTPS or with hosts that pass it by");
    }
    return new Route(
        millis(context, "the connection timeout", connectTimeout, USUAL_CONNECT_MILLIS),
        millis(context, "the read timeout", readTimeout, USUAL_READ_MILLIS),
        proxy.isEmpty()
            ? null
            : InetSocketAddress.createUnresolved(
                proxy, (int) Require.whole(context, "the proxy port", proxyPort, USUAL_PROXY_PORT)),
        ignoreSsl
            ? Trust.ANY
            : trustStoreFile.isEmpty()
                ? Trust.USUAL
                : Trust.inStore(
                    context.files(),
                    FileList.of(context, trustStoreFile).found().get(0).path(),
                    Passwords.read(trustStorePassword, variables)),
        credentials(variables),
        home);
  }

  /** The header that proves who calls, if any. */
  private Map<String, String> credentials(Variables variables) {
    String kind =
        !authentication.isBlank()
            ? authentication
            : !keyHeader.isEmpty() ? "API Key" : username.isEmpty() ? "No Auth" : "Basic";
    return switch (kind.strip().toLowerCase(Locale.ROOT)) {
      case "no auth", "certificate" -> Map.of();
      case "basic" -> {
        String login = variables.resolveFully(username) + ":" + Passwords.read(password, variables);
        String encodedLogin = Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
        Secrets.register(encodedLogin, Secrets.MASK);
        yield Map.of("Authorization", "Basic " + encodedLogin);
      }
      case "bearer" -> Map.of("Authorization", "Bearer " + Passwords.read(token, variables));
      case "api key" ->
          Map.of(
              variables.resolveFully(keyHeader),
              (variables.resolveFully(keyPrefix) + " " + Passwords.read(key, variables)).strip());
      default -> throw Rest.refusal("authentication by " + MainBeamException.quote(kind));
    };
  }

  // A job must not hang on a server, so there is always a limit.
  private static Duration millis(BindContext context, String setting, String text, long usual) {
    long millis = Require.whole(context, setting, text, usual);
    return Duration.ofMillis(millis > 0 ? millis : usual);
  }

  @Override
  public String toString() {
    return "a REST connection";
  }
}
