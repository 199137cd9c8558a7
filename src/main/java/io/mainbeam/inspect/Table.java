package io.mainbeam.inspect;

import static io.mainbeam.value.ValueType.STRING;
import static java.util.stream.Collectors.joining;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Secrets;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Failures;
import io.mainbeam.expr.Ranks;
import io.mainbeam.transform.Field;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockBuilder;
import io.mainbeam.value.RankSort;
import io.mainbeam.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * A few rows that the driver holds, to show or to compare. The block has a column for each field.
 */
record Table(List<Field> fields, Block rows) {
  private static final int WIDEST_CELL = 60;

  static Table of(List<Field> fields, List<Block> blocks) {
    BlockBuilder all = new BlockBuilder(fields.stream().map(Field::type).toList());
    blocks.forEach(all::addAll);
    return new Table(fields, all.build());
  }

  Vector evaluate(Expression value) {
    return value
        .compile(fields.stream().map(Field::column).toList())
        .evaluate(rows, Failures.THROW);
  }

  /** A stable sort. */
  Table sortedBy(List<Field> keys) {
    Vector ranks =
        evaluate(Ranks.of(keys.stream().map(key -> key.operand().comparable()).toList()));
    return picking(RankSort.rowsInOrder(ranks, rows.size()));
  }

  Table picking(int[] picked) {
    return new Table(fields, rows.gather(picked, picked.length));
  }

  /** Each row's values as Hop would write them, with null and control characters made visible. */
  List<List<String>> cells() {
    List<Vector> texts =
        fields.stream().map(field -> evaluate(field.operand().as(STRING))).toList();
    return IntStream.range(0, rows.size())
        .mapToObj(row ->
            texts.stream()
                .map(text -> text.isNull(row) ? "<null>" : visible(text.getText(row)))
                .toList())
        .toList();
  }

  /** The rows under their fields' names and types, with numbers to the right. */
  @Override
  public String toString() {
    List<List<String>> lines = new ArrayList<>();
    lines.add(fields.stream().map(field -> visible(field.name())).toList());
    lines.add(fields.stream().map(field -> field.type().toString()).toList());
    cells()
        .forEach(row ->
            lines.add(
                row.stream().map(cell -> StringUtils.abbreviate(cell, WIDEST_CELL)).toList()));
    int[] widths = new int[fields.size()];
    Arrays.setAll(
        widths, place -> lines.stream().mapToInt(line -> line.get(place).length()).max().orElse(1));
    lines.add(2, IntStream.of(widths).mapToObj("-"::repeat).toList());
    StringBuilder text = new StringBuilder();
    for (List<String> line : lines) {
      text.append(
              IntStream.range(0, widths.length)
                  .mapToObj(place ->
                      ("%"
                              + (fields.get(place).type().isNumeric() ? "" : "-")
                              + widths[place]
                              + "s")
                          .formatted(line.get(place)))
                  .collect(joining("  "))
                  .stripTrailing())
          .append('\n');
    }
    return text.toString();
  }

  private static String visible(String text) {
    return MainBeamException.withoutControls(Secrets.redact(text));
  }
}
