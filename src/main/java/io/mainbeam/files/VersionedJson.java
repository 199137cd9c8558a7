package io.mainbeam.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** Reads and writes the commit protocol's files. */
final class VersionedJson {
  private static final int VERSION = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  private VersionedJson() {}

  static ObjectNode createDocument() {
    return JSON.createObjectNode().put("version", VERSION);
  }

  /** Writes through the staging directory, so that no reader sees a partial document. */
  static void write(Staging staging, String path, ObjectNode document) throws IOException {
    String staged = staging.createPath();
    try (OutputStream out = staging.files().create(staged)) {
      out.write(JSON.writeValueAsBytes(document));
    }
    staging.files().rename(List.of(staged), List.of(path));
  }

  static JsonNode read(FileStore files, String path) throws IOException {
    try (InputStream in = files.open(path, 0)) {
      JsonNode document = JSON.readTree(in);
      if (document.path("version").asInt() != VERSION) {
        throw new IOException(
            "%s has format version \"%s\", but this release reads only version %s"
                .formatted(path, document.path("version").asText(), VERSION));
      }
      return document;
    }
  }
}
