package io.mainbeam.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import io.mainbeam.servers.StubServer.Call;
import io.mainbeam.servers.StubServer.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * As much of Cloud Storage's JSON API as Beam's client uses, for one bucket. It proves our wiring,
 * not the service.
 */
public final class CloudStorageStub implements AutoCloseable {
  private static final int PAGE = 3;
  private static final Reply REJECTION = Reply.error(400, "injected fault");
  private static final Pattern OBJECT =
      Pattern.compile(".*?/b/bucket/o/([^/]+)(?:/rewriteTo/b/bucket/o/([^/]+))?");
  private static final Pattern BATCHED = Pattern.compile("(?m)^(GET|POST|DELETE) (\\S+) HTTP");

  public final NavigableMap<String, byte[]> objects = new ConcurrentSkipListMap<>();
  private final Map<String, ByteArrayOutputStream> uploads = new ConcurrentHashMap<>();
  private final StubServer server = new StubServer(this::answer);

  private volatile Predicate<String> changeFilter = key -> true;

  public CloudStorageStub() throws IOException {}

  /** The options that point Beam here. */
  public Map<String, String> options() {
    return Map.of(
        "gcsEndpoint",
        server.url() + "storage/v1/",
        "credentialFactoryClass",
        "org.apache.beam.sdk.extensions.gcp.auth.NoopCredentialFactory");
  }

  /** Asks {@code filter} before each change to an object, and rejects the request if it says no. */
  public void filterChanges(Predicate<String> filter) {
    changeFilter = filter;
  }

  @Override
  public void close() {
    server.close();
  }

  private Reply answer(Call call) {
    String path = call.uri().getRawPath();
    Matcher object = OBJECT.matcher(path);
    if (path.startsWith("/batch")) {
      return batch(call);
    }
    if (path.contains("/upload")) {
      return upload(call);
    }
    if (object.matches()) {
      return onObject(call, decode(object.group(1)), object.group(2));
    }
    if (path.endsWith("/b/bucket/o")) {
      return list(call);
    }
    return path.endsWith("/b/bucket")
        ? Reply.json(200, "{\"name\": \"bucket\"}")
        : Reply.error(404, "The specified bucket does not exist.");
  }

  private Reply onObject(Call call, String name, String copy) {
    byte[] bytes = objects.get(name);
    if (bytes == null) {
      return Reply.error(404, "No such object");
    }
    if (!call.method().equals("GET") && !changeFilter.test(copy == null ? name : decode(copy))) {
      // Beam retries a copy for minutes after any other status.
      return copy == null ? REJECTION : Reply.error(404, "injected fault");
    }
    if (copy != null) {
      objects.put(decode(copy), bytes);
      return Reply.json(200, "{\"done\": true}");
    }
    if (call.method().equals("DELETE")) {
      objects.remove(name);
      return new Reply(204, Map.of(), new byte[0]);
    }
    if (!call.query("alt").equals("media")) {
      return Reply.json(200, describe(name));
    }
    Matcher range = Pattern.compile("bytes=(\\d+)-(\\d*)").matcher(call.header().apply("Range"));
    int from = range.matches() ? Integer.parseInt(range.group(1)) : 0;
    int to =
        range.matches() && !range.group(2).isEmpty()
            ? Math.min(bytes.length, Integer.parseInt(range.group(2)) + 1)
            : bytes.length;
    return new Reply(
        206,
        Map.of(
            "Content-Range",
            "bytes %s-%s/%s".formatted(from, to - 1, bytes.length),
            "x-goog-generation",
            "1"),
        Arrays.copyOfRange(bytes, from, to));
  }

  /** Each listing starts with an empty page, as the service's may. */
  private Reply list(Call call) {
    if (call.query("pageToken").isEmpty()) {
      return Reply.json(200, "{\"nextPageToken\": \"!\"}");
    }
    List<String> names =
        objects.tailMap(call.query("pageToken"), false).keySet().stream()
            .filter(name -> name.startsWith(call.query("prefix")))
            .toList();
    ObjectNode page = JsonNodeFactory.instance.objectNode();
    names.stream().limit(PAGE).forEach(name -> page.withArray("items").add(describe(name)));
    return Reply.json(
        200, names.size() > PAGE ? page.put("nextPageToken", names.get(PAGE - 1)) : page);
  }

  private Reply upload(Call call) {
    String name = call.query("name");
    if (call.method().equals("POST")) {
      if (!changeFilter.test(name)) {
        return REJECTION;
      }
      uploads.put(name, new ByteArrayOutputStream());
      return new Reply(
          200,
          Map.of("Location", server.url() + "upload?name=" + URLEncoder.encode(name, UTF_8)),
          new byte[0]);
    }
    uploads.get(name).writeBytes(call.body());
    if (call.header().apply("Content-Range").endsWith("/*")) {
      return new Reply(
          308, Map.of("Range", "bytes=0-" + (uploads.get(name).size() - 1)), new byte[0]);
    }
    objects.put(name, uploads.remove(name).toByteArray());
    return Reply.json(200, describe(name));
  }

  private Reply batch(Call call) {
    StringBuilder parts = new StringBuilder();
    BATCHED
        .matcher(new String(call.body(), UTF_8))
        .results()
        .forEach(request -> {
          Reply reply =
              answer(
                  new Call(
                      request.group(1), URI.create(request.group(2)), name -> "", new byte[0]));
          parts.append(
              "--part\r\nContent-Type: application/http\r\n\r\nHTTP/1.1 %s -\r\nContent-Type: application/json\r\nContent-Length: %s\r\n\r\n%s\r\n"
                  .formatted(reply.status(), reply.body().length, new String(reply.body(), UTF_8)));
        });
    return new Reply(
        200,
        Map.of("Content-Type", "multipart/mixed; boundary=part"),
        (parts + "--part--\r\n").getBytes(UTF_8));
  }

  private ObjectNode describe(String name) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("bucket", "bucket")
        .put("name", name)
        .put("size", String.valueOf(objects.get(name).length))
        .put("contentEncoding", name.contains("encoded") ? "gzip" : null)
        .put(
            "crc32c",
            Base64.getEncoder()
                .encodeToString(
                    Ints.toByteArray(Hashing.crc32c().hashBytes(objects.get(name)).asInt())))
        .put("generation", "1")
        .put("metageneration", "1")
        .put("updated", "2026-01-01T00:00:00Z")
        .put("timeCreated", "2026-01-01T00:00:00Z");
  }

  private static String decode(String step) {
    return URI.create("/" + step).getPath().substring(1);
  }
}
