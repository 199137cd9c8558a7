package io.mainbeam.connector.parquet;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.connector.file.LocalTimes;
import io.mainbeam.connector.file.Retyping;
import io.mainbeam.connector.file.TargetField;
import io.mainbeam.expr.Failures;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.io.IOException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Reads one column of one row group as a field's values, a block at a time. */
final class ColumnCursor implements FieldCursor {
  private final TargetField.Bound field;
  private final Leaf leaf;
  private final ChunkPages pages;
  private final Decoding decoding;
  private final Retyping retyping;
  private final VectorBuilder joined;
  private final PageValues pageValues;
  private IntFunction<Vector> page;
  private int leftInPage;

  ColumnCursor(TargetField.Bound field, Leaf leaf, ChunkPages pages) throws IOException {
    this.field = field;
    this.leaf = leaf;
    this.pages = pages;
    decoding =
        Decoding.of(
            leaf.element(), field.type(), new LocalTimes(field.format().dates().zone())::toInstant);
    retyping = new Retyping(field.type(), field.format().withCharset(UTF_8.name()));
    joined = new VectorBuilder(decoding.type(), 16);
    pageValues = new PageValues(leaf, pages, decoding);
    page = nextPage();
  }

  @Override
  public Vector next(int count) throws IOException {
    Vector values = decoded(count);
    ValueType type = decoding.type();
    // As in Hop, these become Java's own text, which no mask has rounded.
    if (field.type() == STRING && (type == NUMBER || type == BOOLEAN)) {
      return STRING.vectorOf(
          IntStream.range(0, count)
              .mapToObj(row -> values.isNull(row) ? null : type.read(values, row).toString())
              .toList());
    }
    return retyping.apply(type, values, count, Failures.THROW);
  }

  /** Only values that lie in several pages are copied. */
  private Vector decoded(int count) throws IOException {
    joined.clear();
    while (joined.size() < count) {
      while (leftInPage <= 0) {
        page = nextPage();
      }
      int taken = Math.min(leftInPage, count - joined.size());
      leftInPage -= taken;
      Vector values = page.apply(taken);
      if (taken == count) {
        return values;
      }
      for (int row = 0; row < taken; row++) {
        joined.add(values, row);
      }
    }
    return joined.build();
  }

  private IntFunction<Vector> nextPage() throws IOException {
    Page next = pages.next();
    leftInPage = next.count();
    IntFunction<Vector> present = pageValues.open(next);
    if (leaf.levels() == 0) {
      return present;
    }
    Hybrid levels = next.openDefinitionLevels(leaf);
    return count ->
        levels.skipsRunOf(leaf.levels(), count)
            ? present.apply(count)
            : withNulls(present, levels, count);
  }

  private Vector withNulls(IntFunction<Vector> present, Hybrid levels, int count) {
    int[] rows = new int[count];
    levels.read(rows, count);
    int found = 0;
    for (int row = 0; row < count; row++) {
      rows[row] = rows[row] == leaf.levels() ? found++ : -1;
    }
    return present.apply(found).gather(rows, count);
  }
}
