package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_FILE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads a query that is kept in a file. As in Hop, the file is UTF-8. */
final class SqlFile {
  private static final int LARGEST_MEGABYTES = 16;

  private SqlFile() {}

  static String read(FileStore files, String path) {
    try (InputStream in = files.open(files.resolve(path), 0)) {
      byte[] bytes = in.readNBytes((LARGEST_MEGABYTES << 20) + 1);
      if (bytes.length > LARGEST_MEGABYTES << 20) {
        throw new MainBeamException(
            BAD_FILE,
            "the SQL file %s is larger than the limit of %s MB".formatted(path, LARGEST_MEGABYTES));
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      // UTF-16 without a mark passes for UTF-8, and a driver may end the query at a zero.
      if (text.indexOf('\0') >= 0) {
        throw notUtf8(path);
      }
      return text.replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw notUtf8(path);
    } catch (IOException e) {
      throw FileStore.failure("read", path, e);
    }
  }

  private static MainBeamException notUtf8(String path) {
    return new MainBeamException(BAD_FILE, "the SQL file %s is not UTF-8 text".formatted(path))
        .withFix("save it as UTF-8");
  }
}
