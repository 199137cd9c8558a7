package io.mainbeam.connector.text;

import io.mainbeam.connector.file.PartStream;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;

/** Writes blocks of text columns to one file. */
final class PartWriter implements Sink.Writer {
  private final PartStream part;
  private final LineEncoder encoder;

  PartWriter(FileStore files, String path, Dialect dialect) {
    encoder = new LineEncoder(dialect);
    part = new PartStream(files, path, (text, length, out) -> out.write(text, 0, length));
  }

  @Override
  public void write(Block block) {
    encoder.encodeAll(block.columns(), 0, block.size(), part);
  }

  void write(Vector[] cells, int row) {
    encoder.encode(cells, row, part.nextRow());
  }

  @Override
  public String finish() {
    part.finish();
    return FileStore.nameOf(part.path());
  }

  @Override
  public void abort() {
    part.abort();
  }
}
