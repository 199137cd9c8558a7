package io.mainbeam.connector.file;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one sink commits.
 *
 * @param directories where its earlier parts may be
 * @param appends whether each file keeps its existing content
 */
public record FileOutput(
    String target,
    List<NewFile> files,
    boolean appends,
    List<String> directories,
    EarlierParts earlierParts) {
  /**
   * A file to create or replace.
   *
   * @param part if given, a staged file with the whole content, which can be renamed
   */
  public record NewFile(String path, @Nullable String part, Content content) {}

  /** Writes a whole file. */
  public interface Content {
    /** {@code keptBytes} is the length of the existing content to copy first. */
    void write(long keptBytes, OutputStream out) throws IOException;
  }

  /**
   * Lists the files that earlier runs wrote for the output. It runs under the directories' locks.
   */
  public interface EarlierParts {
    List<String> list() throws IOException;
  }
}
