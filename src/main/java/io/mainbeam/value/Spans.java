package io.mainbeam.value;

/** Works on the bytes of many rows at once, in loops that keep their state in registers. */
public final class Spans {
  /** A larger heap is unlikely to be in the processor's cache. */
  private static final int CACHED_BYTES = 1 << 20;

  private Spans() {}

  public static int start(long span) {
    return (int) (span >>> Integer.SIZE);
  }

  public static int end(long span) {
    return start(span) + length(span);
  }

  static int length(long span) {
    return (int) span;
  }

  static long countBytes(long[] spans, int from, int to) {
    long bytes = 0;
    for (int row = from; row < to; row++) {
      bytes += length(spans[row]);
    }
    return bytes;
  }

  /** Whether each row's bytes start where those of the row before end. */
  static boolean areContiguous(long[] spans, int from, int to) {
    for (int row = from + 1; row < to; row++) {
      if (start(spans[row]) != end(spans[row - 1])) {
        return false;
      }
    }
    return true;
  }

  /** Writes the rows' bytes one after another, and may overwrite a few bytes after them. */
  static void copy(long[] spans, int from, int to, byte[] heap, byte[] target, int first) {
    if (to > from && areContiguous(spans, from, to)) {
      int start = start(spans[from]);
      int end = end(spans[to - 1]);
      if (end > start) {
        System.arraycopy(heap, start, target, first, end - start);
      }
      return;
    }
    // A loop this short waits for many cache misses at once, so each value's ends are fetched
    // first.
    for (int row = from, at = first; heap.length > CACHED_BYTES && row < to; row++) {
      int length = length(spans[row]);
      if (length > 0) {
        target[at] = heap[start(spans[row])];
        at += length;
        target[at - 1] = heap[start(spans[row]) + length - 1];
      }
    }
    for (int row = from, at = first; row < to; at += length(spans[row++])) {
      Words.copy(heap, start(spans[row]), target, at, length(spans[row]));
    }
  }

  /**
   * Points the spans at where {@link #copy} has put their bytes, and gives the place after them.
   */
  static int follow(long[] spans, int from, int to, int first) {
    int at = first;
    for (int row = from; row < to; at += length(spans[row++])) {
      spans[row] = Vector.span(at, length(spans[row]));
    }
    return at;
  }
}
