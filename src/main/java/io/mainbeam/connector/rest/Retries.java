package io.mainbeam.connector.rest;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.Serializable;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.List;

/**
 * When a request is sent again. The pause doubles each time, and is at least what the server asks
 * for.
 */
record Retries(int times, long firstPauseMillis, List<String> methods, List<String> statuses)
    implements Serializable {
  private static final long LONGEST_PAUSE_MILLIS = 30_000;

  Exchange.Answer send(Exchange exchange, Route route) throws IOException {
    if (times <= 0 || !methods.contains(exchange.method())) {
      return exchange.send(route);
    }
    long pause = Math.max(0, firstPauseMillis);
    for (int attempt = 0; ; attempt++) {
      try {
        Exchange.Answer answer = exchange.send(route);
        if (statuses.contains(String.valueOf(answer.status()))) {
          pause = Math.max(pause, askedMillis(answer.headers()));
          throw new IOException(
              "its status is still %s after %s tries".formatted(answer.status(), attempt + 1));
        }
        return answer;
      } catch (IOException e) {
        if (attempt == times) {
          throw e;
        }
      }
      pause = Math.min(pause, LONGEST_PAUSE_MILLIS);
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(pause));
      pause *= 2;
    }
  }

  static long askedMillis(HttpHeaders headers) {
    return headers
        .firstValue("Retry-After")
        .filter(seconds -> seconds.matches("\\d{1,9}"))
        .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)).toMillis())
        .orElse(0L);
  }
}
