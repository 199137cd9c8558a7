package io.mainbeam.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.io.ByteStreams;
import io.mainbeam.files.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;

/** A stretch of a part that belongs in one published file. */
public record Segment(String target, String part, long start, long length, long rows) {
  private static final int COPY_BYTES = 512 << 10;

  void copy(FileStore files, OutputStream out) throws IOException {
    copy(files, part, start, length, out);
  }

  /** Copies a stretch of any file. */
  public static void copy(FileStore files, String path, long start, long length, OutputStream out)
      throws IOException {
    byte[] buffer = new byte[(int) Math.min(length, COPY_BYTES)];
    try (InputStream in = files.open(path, start)) {
      for (long left = length; left > 0; left -= buffer.length) {
        int count = (int) Math.min(left, buffer.length);
        ByteStreams.readFully(in, buffer, 0, count);
        out.write(buffer, 0, count);
      }
    }
  }

  /** The name under which a writer announces its part. */
  static String encode(List<Segment> segments) {
    return segments.stream()
        .map(segment ->
            "%s %s %s %s %s"
                .formatted(
                    URLEncoder.encode(segment.target, UTF_8),
                    URLEncoder.encode(segment.part, UTF_8),
                    segment.start,
                    segment.length,
                    segment.rows))
        .collect(joining("\n"));
  }

  static Stream<Segment> decode(String name) {
    return name.lines()
        .map(line -> line.split(" ", -1))
        .map(words ->
            new Segment(
                URLDecoder.decode(words[0], UTF_8),
                URLDecoder.decode(words[1], UTF_8),
                Long.parseLong(words[2]),
                Long.parseLong(words[3]),
                Long.parseLong(words[4])));
  }
}
