package io.mainbeam.connector.file;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Vector;
import java.io.Serializable;

/** Writes a row as UTF-8 text. An instance serves one thread. */
public interface RowEncoder {
  void encode(Vector[] cells, int row, ByteSink out);

  default void encodeAll(Vector[] cells, int from, int to, PartStream part) {
    for (int row = from; row < to; row++) {
      encode(cells, row, part.nextRow());
    }
  }

  /** Travels to the workers. */
  interface Factory extends Serializable {
    RowEncoder create();
  }
}
