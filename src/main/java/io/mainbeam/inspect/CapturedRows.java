package io.mainbeam.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.files.FileStore;
import io.mainbeam.plan.CommitContext;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockCodec;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Brings the first rows of a unit test's result back from the workers, through one file. */
record CapturedRows(FileStore files, String path, int mostRows) implements Sink {
  @Override
  public String target() {
    return path;
  }

  // A part is small, so it travels as its own name.
  @Override
  public Sink.Writer open(String runId) {
    return new Sink.Writer() {
      private final StringJoiner blocks = new StringJoiner(" ");
      private int rows;

      @Override
      public void write(Block block) {
        if (rows < mostRows) {
          rows += block.size();
          blocks.add(Base64.getEncoder().encodeToString(BlockCodec.encode(block)));
        }
      }

      @Override
      public String finish() {
        return blocks.toString();
      }
    };
  }

  @Override
  public void prepare(List<String> parts, CommitContext context) {
    files.write(path, String.join(" ", parts));
  }

  /** Reads the rows, and deletes their file. */
  List<Block> take() {
    try (InputStream in = files.open(path, 0)) {
      String text = new String(in.readAllBytes(), UTF_8);
      files.delete(List.of(path));
      return Stream.of(text.split(" ", -1))
          .filter(block -> !block.isEmpty())
          .map(block -> BlockCodec.decode(Base64.getDecoder().decode(block)))
          .toList();
    } catch (IOException e) {
      throw FileStore.failure("read", path, e)
          .withFix(
              "set the run configuration's temp location to a folder that the driver and all"
                  + " workers share");
    }
  }
}
