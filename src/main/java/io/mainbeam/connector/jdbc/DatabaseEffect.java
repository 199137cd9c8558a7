package io.mainbeam.connector.jdbc;

import io.mainbeam.plan.Effect;

/** A source, expander or sink that uses a database. */
interface DatabaseEffect extends Effect {
  Database database();

  /** Whether it changes rows as they arrive, in the transaction that the run commits. */
  default boolean writesInTransaction() {
    return false;
  }
}
