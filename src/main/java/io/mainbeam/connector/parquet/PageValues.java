package io.mainbeam.connector.parquet;

import static com.google.common.base.Preconditions.checkArgument;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.util.function.IntFunction;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Decodes the non-null values in the pages of one column chunk. */
final class PageValues {
  private final Leaf leaf;
  private final ChunkPages pages;
  private final Decoding decoding;
  private @Nullable Vector dictionary;

  PageValues(Leaf leaf, ChunkPages pages, Decoding decoding) {
    this.leaf = leaf;
    this.pages = pages;
    this.decoding = decoding;
  }

  /** Returns a function from a count to the page's next values. */
  IntFunction<Vector> open(Page next) throws IOException {
    if (next.encoding() != Encoding.PLAIN_DICTIONARY
        && next.encoding() != Encoding.RLE_DICTIONARY) {
      StoredValues stored = StoredValues.of(leaf, next);
      return count -> decoding.step().apply(stored.next(count), count);
    }
    int size = pages.dictionary().count();
    if (dictionary == null) {
      dictionary =
          decoding.step().apply(StoredValues.of(leaf, pages.dictionary()).next(size), size);
    }
    Vector entries = dictionary;
    ByteSink content = next.content();
    // A page of only nulls may end before the width of its numbers.
    int width = next.valuesStart() < content.size() ? content.array()[next.valuesStart()] : 0;
    Hybrid numbers = new Hybrid(content.array(), next.valuesStart() + 1, content.size(), width);
    return count -> {
      int[] chosen = new int[count];
      numbers.read(chosen, count);
      int signs = 0;
      for (int number : chosen) {
        signs |= number | (size - 1 - number);
      }
      checkArgument(signs >= 0, "a value is missing from its dictionary");
      return entries.gather(chosen, count);
    };
  }
}
