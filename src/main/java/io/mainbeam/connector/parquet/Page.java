package io.mainbeam.connector.parquet;

import static com.google.common.base.Preconditions.checkArgument;

import io.mainbeam.value.ByteSink;
import java.util.zip.CRC32;
import org.apache.parquet.format.Encoding;

/**
 * A page without its compression.
 *
 * @param count its rows, or a dictionary's entries
 * @param content has a word's room after its end
 * @param repetitionsStart where the repetition levels start
 * @param levelsStart where the levels that tell of nulls start; they end where the values start
 */
record Page(
    int count,
    Encoding encoding,
    ByteSink content,
    int repetitionsStart,
    int levelsStart,
    int valuesStart) {
  Hybrid openRepetitionLevels(Leaf leaf) {
    return new Hybrid(
        content.array(), repetitionsStart, levelsStart, Hybrid.widthOf(leaf.repetitionLevel()));
  }

  Hybrid openDefinitionLevels(Leaf leaf) {
    return new Hybrid(content.array(), levelsStart, valuesStart, Hybrid.widthOf(leaf.levels()));
  }

  /** Fails if something that a page describes would reach past its end. */
  static void checkWithin(long reached, long end) {
    checkArgument(reached >= 0 && reached <= end, "a page ends too early");
  }

  static int checksum(byte[] stored, int start, int length) {
    CRC32 sum = new CRC32();
    sum.update(stored, start, length);
    return (int) sum.getValue();
  }
}
