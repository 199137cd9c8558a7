package io.mainbeam.connector.jdbc;

import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Sink;

/** A sink that takes part in the transaction of its database. */
interface DatabaseSink extends Sink, DatabaseEffect {
  FileStore files();

  /** The table that it writes. The name is empty where rows or SQL choose the table. */
  TableName table();
}
