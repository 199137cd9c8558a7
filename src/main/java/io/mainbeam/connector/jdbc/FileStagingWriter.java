package io.mainbeam.connector.jdbc;

import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.sql.SQLException;

/** Stages one attempt's rows in a file, where they cannot go into a work table. */
final class FileStagingWriter implements Sink.Writer {
  /** Starts the name of a part that is a file. */
  static final String PART_PREFIX = "file ";

  private final StagingFiles files;
  private final String path;
  private final DataOutputStream out;

  FileStagingWriter(StagingFiles files) {
    this.files = files;
    path = files.createPartPath();
    try {
      out = new DataOutputStream(new BufferedOutputStream(files.store().create(path)));
    } catch (IOException e) {
      throw files.createFailure(e);
    }
  }

  /** Inserts the rows of a part that {@link #finish} has named. */
  static void load(String part, StagingFiles files, DirectInsert insert) throws SQLException {
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(files.store().open(part.substring(PART_PREFIX.length()), 0)))) {
      for (Block rows = StagingFiles.readBlock(in);
          rows != null;
          rows = StagingFiles.readBlock(in)) {
        insert.insertAll(rows);
      }
    } catch (IOException e) {
      throw files.createFailure(e);
    }
  }

  @Override
  public void write(Block block) {
    try {
      StagingFiles.writeBlock(out, block);
    } catch (IOException e) {
      throw files.createFailure(e);
    }
  }

  @Override
  public String finish() {
    try (out) {
      out.writeInt(0);
    } catch (IOException e) {
      throw files.createFailure(e);
    }
    return PART_PREFIX + path;
  }

  @Override
  public void abort() {
    try {
      out.close();
    } catch (IOException e) {
      // The run deletes the file.
    }
  }
}
