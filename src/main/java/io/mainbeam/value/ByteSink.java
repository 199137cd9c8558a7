package io.mainbeam.value;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.error.MainBeamException;
import java.util.Arrays;

/** A growing byte array that is quick with short values. */
public final class ByteSink {
  /** This much more room is kept than is needed, as short values are written as whole words. */
  private static final int SLACK = Words.MOST_COPIED_AS_WORDS;

  private static final int LARGEST = Integer.MAX_VALUE - 64;

  private byte[] bytes;
  private int size;

  public ByteSink(int capacity) {
    bytes = new byte[capacity];
  }

  /** The backing array, which the next write may replace. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Cuts the content, or takes in what was written straight into {@link #reserve}d room. */
  public void setSize(int newSize) {
    size = newSize;
  }

  /** Makes room for more bytes, and for a word written across their end. */
  public byte[] reserve(long count) {
    if (bytes.length - size - SLACK < count) {
      grow(count);
    }
    return bytes;
  }

  public void put(int oneByte) {
    reserve(1)[size++] = (byte) oneByte;
  }

  public void put(byte[] source) {
    put(source, 0, source.length);
  }

  public void put(byte[] source, int start, int length) {
    Words.copy(source, start, reserve(length), size, length);
    size += length;
  }

  public void putText(String text) {
    put(text.getBytes(UTF_8));
  }

  /** Writes the low {@code width} bytes of a word, lowest first. */
  public void putWord(long word, int width) {
    Words.set(reserve(Long.BYTES), size, word);
    size += width;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  private void grow(long count) {
    int needed = checkedSize(size + count + SLACK);
    bytes = Arrays.copyOf(bytes, (int) Math.min(LARGEST, Math.max(needed, 2L * bytes.length)));
  }

  /** Refuses a size that no array can have. */
  static int checkedSize(long needed) {
    if (needed > LARGEST) {
      throw new MainBeamException(
          NOT_SUPPORTED, "the values of one group or block pass the limit of 2 GB");
    }
    return (int) needed;
  }
}
