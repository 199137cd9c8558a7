package io.mainbeam.connector.rest;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Secrets;
import io.mainbeam.files.FileStore;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds URLs, and shows them without the parts that may hold secrets. */
final class Urls {
  private static final Pattern ABSOLUTE =
      Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*://.*", Pattern.DOTALL);

  private static final Pattern UNCLEAR_LOGIN =
      Pattern.compile("(?:\\w+://)?+[^/?#:@\\[]*:(?!\\d+[/?#])[^/?#;]*[/?#;].*@", Pattern.DOTALL);

  /** A path segment that may be a token, such as that of a webhook. */
  private static final Pattern TOKEN_SEGMENT =
      Pattern.compile("(?<=[^/]/)(?=[^/]*\\d)(?=[^/]*[a-zA-Z])[\\w:=-]{20,}+(?=/|$)");

  private Urls() {}

  static URI parse(String url) {
    try {
      URI uri = new URI(url);
      if (uri.getHost() != null
          && Set.of("http", "https")
              .contains(String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT))) {
        return uri;
      }
    } catch (URISyntaxException e) {
      // Its message would show the whole URL.
    }
    throw new MainBeamException(
            BAD_VALUE, MainBeamException.quote(shown(url)) + " is no HTTP or HTTPS URL")
        .withFix("start it with http:// or https://, and pass values with blanks as parameters");
  }

  static String shown(String url) {
    // A password before the host may hold any mark, and then nothing shows where it ends.
    if (UNCLEAR_LOGIN.matcher(url).lookingAt()) {
      return url.replaceFirst("(?s)^(\\w+://)?.*", "$1...");
    }
    // Secrets go first, so that a token in a variable is shown by its name.
    String redacted =
        Secrets.redact(url).replaceFirst("(?s)[?;#].*", "").replaceFirst("[^/]*@", "");
    return TOKEN_SEGMENT.matcher(redacted).replaceAll(Secrets.MASK);
  }

  static String below(String base, String url) {
    if (base.isEmpty() || url.isEmpty() || ABSOLUTE.matcher(url).matches()) {
      return url.isEmpty() ? base : url;
    }
    return FileStore.join(base, url.startsWith("/") ? url.substring(1) : url);
  }

  /** Each parameter is a name and a value, which may be null. */
  static URI with(
      String url,
      List<Map.Entry<String, Optional<String>>> matrix,
      List<Map.Entry<String, Optional<String>>> query) {
    String[] parts = url.replaceFirst("(?s)#.*", "").split("\\?", 2);
    String path =
        parts[0]
            + matrix.stream()
                .map(parameter ->
                    ";"
                        + encode(parameter.getKey())
                        + "="
                        + encode(parameter.getValue().orElse("")))
                .collect(joining());
    String all =
        Stream.concat(
                Stream.of(parts).skip(1),
                query.stream()
                    .map(parameter ->
                        encode(parameter.getKey())
                            + parameter.getValue().map(value -> "=" + encode(value)).orElse("")))
            .collect(joining("&"));
    return parse(all.isEmpty() ? path : path + "?" + all);
  }

  static boolean sameServer(URI first, URI second) {
    return first.getScheme().equalsIgnoreCase(second.getScheme())
        && first.getHost().equalsIgnoreCase(second.getHost())
        && port(first) == port(second);
  }

  /** Where a redirect leads. Java's own rules are older than those that servers count on. */
  static URI resolve(URI base, String location) {
    URI rooted = base.getRawPath().isEmpty() ? base.resolve("/") : base;
    return parse(
        location.startsWith("?")
            ? rooted.toString().replaceFirst("[?#].*", "") + location
            : rooted.resolve(location).toString());
  }

  private static int port(URI uri) {
    return uri.getPort() >= 0
        ? uri.getPort()
        : uri.getScheme().equalsIgnoreCase("https") ? 443 : 80;
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
