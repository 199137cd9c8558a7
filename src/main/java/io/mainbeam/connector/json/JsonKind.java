package io.mainbeam.connector.json;

/** What stands at a place in JSON. */
public enum JsonKind {
  OBJECT,
  ARRAY,
  TEXT,
  NUMBER,
  BOOLEAN,
  NULL,
  /** No value: an object, an array or the input ends there. */
  NONE;

  private static final JsonKind[] BY_CODE = values();

  static JsonKind ofCode(byte code) {
    return BY_CODE[code];
  }

  /**
   * What hot loops store in its place, as the garbage collector taxes each store of a reference.
   */
  @SuppressWarnings("EnumOrdinal") // A code never leaves the process.
  byte code() {
    return (byte) ordinal();
  }

  boolean holdsValues() {
    return this == OBJECT || this == ARRAY;
  }
}
