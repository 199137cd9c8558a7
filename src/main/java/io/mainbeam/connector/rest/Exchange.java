package io.mainbeam.connector.rest;

import static com.google.common.base.Preconditions.checkArgument;
import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import io.mainbeam.error.MainBeamException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One request, with any redirects. */
@SuppressWarnings("ArrayRecordComponent") // Bodies are only passed on, and never compared.
record Exchange(String method, URI uri, Map<String, String> headers, byte @Nullable [] body) {
  private static final int LARGEST_MEGABYTES = 64;
  private static final int MOST_REDIRECTS = 10;
  private static final Set<Integer> REDIRECTS_TO_GET = Set.of(301, 302, 303);
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  record Answer(int status, HttpHeaders headers, byte[] body) {}

  Answer send(Route route) throws IOException {
    Exchange next = this;
    for (int count = 0; count <= MOST_REDIRECTS; count++) {
      Answer answer = next.sendOnce(route);
      Optional<String> location = answer.headers().firstValue("Location");
      if (!REDIRECTS.contains(answer.status()) || location.isEmpty()) {
        return answer;
      }
      next = next.redirected(answer.status(), location.get());
    }
    throw new IOException("it redirects more than %s times".formatted(MOST_REDIRECTS));
  }

  @Override
  public String toString() {
    return method + " " + Urls.shown(uri.toString());
  }

  // Any header may hold a secret, so another server gets only those that describe the content.
  private Exchange redirected(int status, String location) throws IOException {
    URI target;
    try {
      target = Urls.resolve(uri, location);
    } catch (IllegalArgumentException e) {
      throw new IOException("it redirects to no valid URL", e);
    }
    Map<String, String> kept =
        Urls.sameServer(uri, target)
            ? headers
            : Maps.filterKeys(headers, name -> name.matches("(?i)Accept|Content-Type"));
    boolean gets =
        status == 303
            ? !method.equals("HEAD")
            : REDIRECTS_TO_GET.contains(status) && method.equals("POST");
    return gets
        ? new Exchange("GET", target, kept, null)
        : new Exchange(method, target, kept, body);
  }

  private Answer sendOnce(Route route) throws IOException {
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse<Void>> pending =
        route
            .client()
            .sendAsync(
                request(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(
                    chunk -> chunk.ifPresent(bytes -> keep(bytes, received))));
    try {
      Duration wait = route.readTimeout().plus(route.connectTimeout());
      for (int before = 0; ; before = received.size(), wait = route.readTimeout()) {
        try {
          HttpResponse<Void> response = pending.get(wait.toMillis(), TimeUnit.MILLISECONDS);
          return new Answer(response.statusCode(), response.headers(), received.toByteArray());
        } catch (TimeoutException e) {
          if (received.size() == before) {
            throw new IOException(
                "nothing came within the read timeout of %s ms"
                    .formatted(route.readTimeout().toMillis()),
                e);
          }
        }
      }
    } catch (ExecutionException e) {
      throw explain(requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the job was stopped", e);
    } finally {
      pending.cancel(true);
    }
  }

  private HttpRequest request() {
    HttpRequest.Builder request = HttpRequest.newBuilder(uri);
    String part = "the method " + MainBeamException.quote(method);
    try {
      request.method(
          method,
          body == null
              ? HttpRequest.BodyPublishers.noBody()
              : HttpRequest.BodyPublishers.ofByteArray(body));
      for (Map.Entry<String, String> header : headers.entrySet()) {
        part = "the header " + MainBeamException.quote(header.getKey());
        // The client accepts Latin-1, but sends each character beyond ASCII as a question mark.
        checkArgument(CharMatcher.ascii().matchesAllOf(header.getValue()));
        request.header(header.getKey(), header.getValue());
      }
    } catch (IllegalArgumentException e) {
      // Its message would show the header's value.
      throw new MainBeamException(BAD_VALUE, part + " cannot be sent")
          .withFix(
              "remove line breaks, and percent-encode characters beyond ASCII; Host, Connection,"
                  + " Expect and Upgrade cannot be set");
    }
    return request.build();
  }

  private static void keep(byte[] bytes, ByteArrayOutputStream received) {
    if (received.size() + bytes.length > LARGEST_MEGABYTES << 20) {
      throw new IllegalStateException(
          "its answer passes the limit of %s MB".formatted(LARGEST_MEGABYTES));
    }
    received.writeBytes(bytes);
  }

  private static IOException explain(Throwable cause) {
    if (cause instanceof HttpConnectTimeoutException) {
      return new IOException("there was no connection within the timeout", cause);
    }

    return new IOException(
        cause instanceof ConnectException
            ? "the server cannot be reached"
            : requireNonNullElse(cause.getMessage(), cause.toString()),
        cause);
  }
}
