package io.mainbeam.connector.parquet;

import io.mainbeam.value.Vector;
import java.io.IOException;

/** Reads one field's values from one row group, a block at a time. */
interface FieldCursor {
  /** The next values, which stay valid until the next call. */
  Vector next(int count) throws IOException;
}
