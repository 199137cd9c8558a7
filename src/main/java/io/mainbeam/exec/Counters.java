package io.mainbeam.exec;

/** The names of what stages count. */
public final class Counters {

  private Counters() {}

  public static String rowsOf(int node) {
    return "rows " + node;
  }

  public static String bytesOf(int read) {
    return "bytes " + read;
  }

  public static String nanosOf(String transform) {
    return "nanos " + transform;
  }

  public static String lateRowsOf(int node) {
    return notesOf(node) + "late rows dropped";
  }

  /** What the names of a node's notes start with. */
  public static String notesOf(int node) {
    return "note " + node + " ";
  }
}
