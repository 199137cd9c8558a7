package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.BAD_FILE;
import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Expander;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * Reads documents from files or from a field.
 *
 * @param allOrNothing whether a bad document must give no rows, as the job goes on after it
 */
record Documents(
    FileStore files,
    DocumentFormat format,
    int width,
    boolean skipsEmptyFiles,
    boolean allOrNothing)
    implements FileFormat, Expander {
  private static final int ROWS_IN_A_FIELD = 4;

  @Override
  public String name() {
    return format.name();
  }

  @Override
  public void read(FileRange range, int[] columns, int blockRows, Source.Receiver receiver)
      throws IOException {
    String path = range.file().path();
    if (range.file().size() == 0) {
      if (!skipsEmptyFiles) {
        throw new MainBeamException(BAD_FILE, path + " is empty")
            .withFix("turn on \"Ignore empty file\"");
      }
      receiver.note("empty files skipped", 1);
      return;
    }
    RowBuffer rows = new RowBuffer(path, types(), columns, blockRows, receiver);
    try {
      // A first pass finds any fault without holding the rows.
      if (allOrNothing) {
        parse(
            range.file(),
            new RowBuffer(path, types(), new int[0], blockRows, receiving(block -> {})));
      }
      parse(range.file(), rows);
    } catch (DocumentFormat.Malformed e) {
      throw e.toFailure(BAD_FILE, path);
    }
    rows.flush();
  }

  @Override
  public String describe() {
    return format.name() + " in a field";
  }

  @Override
  public double growth() {
    return ROWS_IN_A_FIELD;
  }

  @Override
  public Expander.Worker start(int[] wanted) {
    DocumentFormat.Parser parser = format.start(wanted);
    if (!allOrNothing) {
      return (arguments, row, out) -> parse(parser, arguments.columns()[0], row, out);
    }
    List<Block> held = new ArrayList<>();
    RowBuffer rows =
        new RowBuffer(
            "", types(), wanted, Integer.MAX_VALUE, receiving(block -> held.add(block.copy())));
    return (arguments, row, out) -> {
      rows.clear();
      held.clear();
      parse(parser, arguments.columns()[0], row, rows);
      rows.flush();
      held.forEach(block -> RowBuffer.copy(block, wanted, out));
    };
  }

  private List<ValueType> types() {
    return Collections.nCopies(width, STRING);
  }

  private void parse(FileInfo file, RowBuffer rows) throws IOException {
    format.start(rows.wanted()).read(new DocumentFile(files, file), rows);
  }

  private static void parse(
      DocumentFormat.Parser parser, Vector texts, int row, Expander.Output out) {
    try {
      parser.read(texts, row, out);
    } catch (DocumentFormat.Malformed e) {
      throw e.toFailure(BAD_VALUE, MainBeamException.quote(texts.getText(row)));
    } catch (IOException e) {
      throw FileStore.failure("read", MainBeamException.quote(texts.getText(row)), e);
    }
  }

  private static Source.Receiver receiving(Consumer<Block> blocks) {
    return new Source.Receiver() {
      @Override
      public void accept(Block block) {
        blocks.accept(block);
      }

      @Override
      public void note(String what, long count) {
        // Documents count nothing.
      }
    };
  }
}
