package io.mainbeam.transform.generate;

import com.google.common.math.LongMath;
import io.mainbeam.expr.Literal;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The copies of one row at the positions from {@code from} up to {@code to}. */
record RepeatedRow(List<Literal> values, long from, long to) implements Source, Source.Split {
  private static final int MOST_SPLITS = 1 << 16;

  @Override
  public String describe() {
    return (to - from) + " generated rows";
  }

  @Override
  public List<String> files() {
    return List.of();
  }

  @Override
  public long estimateBytes(int[] columns) {
    return LongMath.saturatedMultiply(to - from, row().project(columns).sizeInBytes());
  }

  @Override
  public List<Split> split(long bytes) {
    long step = Math.max(bytes / row().sizeInBytes(), (to - from) / MOST_SPLITS + 1);
    List<Split> splits = new ArrayList<>();
    long start = from;
    do {
      long end = start + Math.min(step, to - start);
      splits.add(new RepeatedRow(values, start, end));
      start = end;
    } while (start < to);
    return splits;
  }

  @Override
  public long sizeInBytes() {
    return LongMath.saturatedMultiply(to - from, row().sizeInBytes());
  }

  @Override
  public void read(int[] columns, int blockRows, Receiver receiver) {
    Vector[] copies = row().gather(new int[blockRows], blockRows).columns();
    for (long start = from; start < to; start += blockRows) {
      long end = Math.min(to, start + blockRows);
      copies[values.size()] = Vector.ofLongs(LongStream.range(start, end).toArray());
      new Block(copies, (int) (end - start))
          .project(columns)
          .splitByBytes()
          .forEach(receiver::accept);
    }
  }

  /** The row, with a position. */
  private Block row() {
    return new Block(
        Stream.concat(values.stream(), Stream.of(Literal.of(from)))
            .map(value -> value.type().vectorOf(Collections.singletonList(value.value())))
            .toArray(Vector[]::new),
        1);
  }
}
