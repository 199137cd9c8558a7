package io.mainbeam.connector.rest;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.error.ErrorCode.JOB_FAILED;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.net.MediaType;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Expander;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Sends a request for each row. The arguments are the method, a URL from a field, the body, and the
 * values of the headers, the query's parameters and the matrix parameters. It makes the answer's
 * body, status, milliseconds and headers.
 *
 * @param url what a URL from a field lies below, or the whole URL
 * @param isLive whether this is a real run; the tools send only GET and HEAD requests
 */
record Requests(
    Route route,
    Retries retries,
    String url,
    String mediaType,
    Names names,
    boolean sendsBytes,
    boolean givesBytes,
    boolean isLive)
    implements Expander, Effect {
  private static final int FIRST_NAMED = 3;
  private static final Set<String> USUAL_METHODS =
      Set.of("GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS", "PATCH");
  private static final Set<String> READ_ONLY_METHODS = Set.of("GET", "HEAD");
  private static final Set<String> WITHOUT_BODY = Set.of("GET", "HEAD", "OPTIONS");
  private static final Set<String> WITHOUT_PARAMETERS = Set.of("HEAD", "OPTIONS");

  record Names(List<String> headers, List<String> query, List<String> matrix)
      implements Serializable {}

  @Override
  public String describe() {
    return "request " + (url.isEmpty() ? "to the URL in a field" : Urls.shown(url));
  }

  @Override
  public Effect begin(Context context) {
    return new Requests(route, retries, url, mediaType, names, sendsBytes, givesBytes, true);
  }

  @Override
  public Expander.Worker start(int[] wanted) {
    return (arguments, row, out) -> {
      Exchange exchange = exchange(arguments.columns(), row);
      if (!isLive && !READ_ONLY_METHODS.contains(exchange.method())) {
        out.note(
            "requests not sent, as their method is not GET or HEAD; their results are null", 1);
        Arrays.stream(wanted).forEach(index -> out.column(index).addNull());
        out.endRow();
        return;
      }
      long start = System.nanoTime();
      Exchange.Answer answer;
      try {
        answer = retries.send(exchange, route);
      } catch (IOException e) {
        throw new MainBeamException(JOB_FAILED, "%s failed: %s".formatted(exchange, e.getMessage()))
            .withFix("check the URL and the timeouts, or add an error hop");
      }
      long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
      for (int place : wanted) {
        switch (place) {
          case 0 ->
              out.column(place)
                  .addBytes(givesBytes ? answer.body() : text(exchange, answer).getBytes(UTF_8));
          case 1 -> out.column(place).addLong(answer.status());
          case 2 -> out.column(place).addLong(millis);
          default -> STRING.write(headersAsJson(answer), out.column(place));
        }
      }
      out.endRow();
    };
  }

  private Exchange exchange(Vector[] values, int row) {
    String typed = values[0].getText(row).strip();
    String method =
        USUAL_METHODS.contains(typed.toUpperCase(Locale.ROOT))
            ? typed.toUpperCase(Locale.ROOT)
            : typed;
    String target = Urls.below(url, values[1].getText(row));
    int query = FIRST_NAMED + names.headers().size();
    URI uri =
        WITHOUT_PARAMETERS.contains(method)
            ? Urls.parse(target)
            : Urls.with(
                target,
                pairs(names.matrix(), values, query + names.query().size(), row),
                pairs(names.query(), values, query, row));
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("Accept", mediaType.replaceFirst(";.*", ""));
    headers.putAll(route.credentialsFor(uri));
    pairs(names.headers(), values, FIRST_NAMED, row)
        .forEach(header -> headers.put(header.getKey(), header.getValue().orElse("")));
    // The client states the length, and cannot unpack an answer.
    headers.remove("Content-Length");
    headers.remove("Accept-Encoding");
    if (WITHOUT_BODY.contains(method)) {
      return new Exchange(method, uri, headers, null);
    }
    String type = headers.computeIfAbsent("Content-Type", name -> mediaType);
    return new Exchange(
        method,
        uri,
        headers,
        sendsBytes ? values[2].getBytes(row) : encode(values[2].getText(row), charsetOf(type)));
  }

  private static List<Map.Entry<String, Optional<String>>> pairs(
      List<String> names, Vector[] values, int first, int row) {
    return IntStream.range(0, names.size())
        .mapToObj(place ->
            Map.entry(
                names.get(place),
                values[first + place].isNull(row)
                    ? Optional.<String>empty()
                    : Optional.of(values[first + place].getText(row))))
        .toList();
  }

  private static byte[] encode(String body, Charset charset) {
    if (!charset.newEncoder().canEncode(body)) {
      throw new MainBeamException(
              BAD_VALUE, "the body has characters that %s lacks".formatted(charset))
          .withFix("name UTF-8 in the Content-Type header");
    }
    return body.getBytes(charset);
  }

  private static String text(Exchange exchange, Exchange.Answer answer) {
    Charset charset = charsetOf(answer.headers().firstValue("Content-Type").orElse(""));
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(answer.body())).toString();
    } catch (CharacterCodingException e) {
      throw new MainBeamException(
              BAD_VALUE, "the answer to %s is not valid %s".formatted(exchange, charset))
          .withFix("make the result field binary");
    }
  }

  private static Charset charsetOf(String contentType) {
    try {
      return MediaType.parse(contentType).charset().or(UTF_8);
    } catch (IllegalArgumentException | IllegalStateException e) {
      return UTF_8;
    }
  }

  private static String headersAsJson(Exchange.Answer answer) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    answer
        .headers()
        .map()
        .forEach((name, values) -> {
          if (values.size() == 1) {
            json.put(name, values.get(0));
          } else {
            values.forEach(json.putArray(name)::add);
          }
        });
    return json.toString();
  }

  @Override
  public String toString() {
    return describe();
  }
}
