package io.mainbeam.hop;

import static io.mainbeam.error.ErrorCode.BAD_FILE;
import static io.mainbeam.error.ErrorCode.FILE_NOT_FOUND;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileStore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;

/** Reads the files that describe a job. */
final class SmallFiles {
  private static final int LARGEST = 64 << 20;
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
          // A variable's value of 1.10 keeps its digits.
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private SmallFiles() {}

  static byte[] read(FileStore files, String path, String role) {
    try (InputStream in = files.open(files.resolve(path), 0)) {
      byte[] bytes = in.readNBytes(LARGEST + 1);
      if (bytes.length > LARGEST) {
        throw new MainBeamException(
            BAD_FILE, "the %s %s is larger than the limit of 64 MB".formatted(role, path));
      }
      return bytes;
    } catch (FileNotFoundException | NoSuchFileException e) {
      throw new MainBeamException(
              FILE_NOT_FOUND, "cannot open the %s %s".formatted(role, e.getMessage()))
          .withFix(
              "check the path, and the order of the arguments: PIPELINE METADATA RUN_CONFIG"
                  + " [ENV_FILE]");
    } catch (IOException e) {
      throw FileStore.failure("read", path, e);
    }
  }

  static JsonNode readJsonObject(FileStore files, String path, String role) {
    try {
      JsonNode root = JSON.readTree(read(files, path, role));
      if (!root.isObject()) {
        throw new MainBeamException(
            BAD_FILE, "the %s %s does not hold a JSON object".formatted(role, path));
      }
      return root;
    } catch (StreamConstraintsException e) {
      throw new MainBeamException(
          BAD_FILE,
          "the %s %s passes the limit of 1,000 levels, or holds a huge value"
              .formatted(role, path));
    } catch (JsonProcessingException e) {
      // The parser's own message may quote a password.
      String where =
          e.getLocation() == null
              ? ""
              : " at line %s, column %s"
                  .formatted(e.getLocation().getLineNr(), e.getLocation().getColumnNr());
      throw new MainBeamException(
              BAD_FILE, "the %s %s is not valid JSON%s".formatted(role, path, where))
          .withFix(
              "look there for a comment, a repeated key, or a stray comma, quote or backslash, and"
                  + " save the file as UTF-8");
    } catch (IOException e) {
      throw FileStore.failure("read", path, e);
    }
  }
}
