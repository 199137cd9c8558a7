package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.BAD_FILE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** Libraries meet a file's own numbers, which may be anything, and then fail in any way. */
public final class Damage {
  /** A step that reads a file and passes no rows on. */
  public interface Step<T> {
    T run() throws IOException;
  }

  private Damage() {}

  /** Runs a step, and turns what it throws unchecked into a failure that names its subject. */
  public static <T> T guard(String subject, Step<T> step) throws IOException {
    try {
      return step.run();
    } catch (MainBeamException e) {
      throw e.within(subject);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (RuntimeException e) {
      throw new MainBeamException(
              BAD_FILE,
              "%s is damaged, or uses what is not supported: %s"
                  .formatted(subject, MainBeamException.quote(String.valueOf(e.getMessage()))))
          .withFix("copy or write the file again");
    }
  }

  /** Refuses a file that does not start as those of a kind do, which compress within themselves. */
  public static void requireMark(FileStore files, FileInfo file, String mark, String kind)
      throws IOException {
    try (InputStream start = files.open(file.path(), 0)) {
      if (Arrays.equals(start.readNBytes(mark.length()), mark.getBytes(UTF_8))) {
        return;
      }
    }
    throw new MainBeamException(
            BAD_FILE, file.size() == 0 ? "it is empty" : "it is no %s file".formatted(kind))
        .withFix(
            files.isCompressed(file.path())
                ? "if the whole file was compressed, unpack it first"
                : "name only %s files, or use the reader for its kind".formatted(kind));
  }
}
