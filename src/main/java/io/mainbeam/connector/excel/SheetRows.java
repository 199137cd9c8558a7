package io.mainbeam.connector.excel;

import static io.mainbeam.error.ErrorCode.TYPE_MISMATCH;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.connector.file.Headers;
import io.mainbeam.connector.file.LocalTimes;
import io.mainbeam.connector.file.Retyping;
import io.mainbeam.connector.file.RowBuffer;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.Decimals;
import io.mainbeam.value.ValueType;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one sheet into those of an {@link ExcelFormat}. */
final class SheetRows implements Workbook.RowConsumer {
  private final ExcelFormat format;
  private final String place;
  private final String sheet;
  private final int firstColumn;
  private final int headerRow;
  private final RowBuffer out;
  private final int[] wanted;
  private final int[] converted;
  private final List<Retyping> retypings;
  private final List<LocalTimes> localTimes;
  private final List<ValueType> types;
  private final @Nullable Object[] previous;
  private int next;
  private boolean hasStopped;
  private final Headers headers;

  SheetRows(ExcelFormat format, String path, String sheet, ExcelFormat.Sheet start, RowBuffer out) {
    this.format = format;
    this.sheet = sheet;
    this.out = out;
    place = path + ", sheet " + MainBeamException.quote(sheet);
    firstColumn = start.firstColumn();
    headerRow = format.rules().header() ? start.firstRow() : -1;
    next = start.firstRow() + (format.rules().header() ? 1 : 0);
    wanted = out.wanted();
    types = format.types();
    int width = format.cells().size();
    converted =
        (format.rules().skipsBadRows()
                ? IntStream.range(0, width)
                : Arrays.stream(wanted).filter(cell -> cell < width))
            .toArray();
    retypings =
        format.cells().stream().map(cell -> new Retyping(cell.type(), cell.format())).toList();
    localTimes =
        format.cells().stream().map(cell -> new LocalTimes(cell.format().dates().zone())).toList();
    previous = new Object[width];
    headers =
        new Headers(
            format.cells().stream().map(ExcelFormat.Cell::name).toList(), types.subList(0, width));
  }

  @Override
  public void accept(int index, List<@Nullable Object> cells) {
    if (index == headerRow) {
      headers.checkHeader(
          place,
          List.of(toTexts(cells)),
          field -> canConvert(field, cells.get(firstColumn + field)));
    } else if (headerRow >= 0 && index > headerRow && headers.needsRecord()) {
      // This may follow an empty row that stops the sheet, as below a title.
      headers.checkRecord(
          () -> place + ", row " + (index + 1),
          toTexts(cells),
          "set the sheet's start row to %s, or remove the rows above the header".formatted(index));
    }
    for (; next <= index && !hasStopped; next++) {
      List<@Nullable Object> row = next == index ? cells : List.of();
      boolean isEmpty = row.stream().allMatch(cell -> cell == null || cell.equals(""));
      hasStopped = isEmpty && format.rules().stopsAtEmptyRow();
      if (!isEmpty || !format.rules().skipsEmptyRows()) {
        add(row);
      }
    }
  }

  private List<String> toTexts(List<@Nullable Object> cells) {
    return cells.stream()
        .skip(firstColumn)
        .map(cell ->
            cell == null || cell.equals(Workbook.ERROR)
                ? ""
                : cell instanceof Double number ? toPlainText(number) : cell.toString())
        .toList();
  }

  private static String toPlainText(double number) {
    return Decimals.of(number).stripTrailingZeros().toPlainString();
  }

  private boolean canConvert(int field, @Nullable Object cell) {
    try {
      return cell != null && convert(field, cell) != null;
    } catch (MainBeamException e) {
      return false;
    }
  }

  private void add(List<@Nullable Object> cells) {
    @Nullable Object[] values = new Object[previous.length + 2];
    for (int field : converted) {
      Object cell = firstColumn + field < cells.size() ? cells.get(firstColumn + field) : null;
      try {
        values[field] = cell == null ? null : convert(field, cell);
      } catch (MainBeamException e) {
        if (!format.rules().ignoresErrors()) {
          throw e.within(
              "%s, row %s, field %s"
                  .formatted(
                      place, next + 1, MainBeamException.quote(format.cells().get(field).name())));
        }
        out.note(format.rules().skipsBadRows() ? "bad rows skipped" : "bad cells made null", 1);
        if (format.rules().skipsBadRows()) {
          return;
        }
      }
      if (format.cells().get(field).repeats()
          && (values[field] == null || "".equals(values[field]))) {
        values[field] = previous[field];
      }
    }
    System.arraycopy(values, 0, previous, 0, previous.length);
    values[previous.length] = sheet;
    values[previous.length + 1] = next + 1L;

    for (int cell : wanted) {
      types.get(cell).write(values[cell], out.column(cell));
    }
    out.endRow();
  }

  private @Nullable Object convert(int field, Object cell) {
    if (cell.equals(Workbook.ERROR)) {
      out.note("error cells made null", 1);
      return null;
    }
    ExcelFormat.Cell target = format.cells().get(field);
    Retyping retyping = retypings.get(field);
    ValueType type =
        cell instanceof String
            ? STRING
            : cell instanceof Double ? NUMBER : cell instanceof Boolean ? BOOLEAN : DATE;
    if (format.rules().strict() && !fits(type, target.type())) {
      throw new MainBeamException(
              TYPE_MISMATCH,
              "the cell holds the %s %s, not a value of type %s"
                  .formatted(type, MainBeamException.quote(cell.toString()), target.type()))
          .withFix("correct the cell or the field's type, or turn off \"Strict types\"");
    }
    if (cell instanceof LocalDateTime time) {
      return retyping.apply(DATE, localTimes.get(field).toInstant(time));
    }
    // A number such as 20240131 is a date by the field's mask, and no count of milliseconds.
    if (cell instanceof Double number && target.type().isTemporal()) {
      return retyping.apply(STRING, toPlainText(number));
    }
    return retyping.apply(type, cell);
  }

  private static boolean fits(ValueType cell, ValueType field) {
    return field == STRING
        || (cell == NUMBER
            ? field.isNumeric()
            : cell == DATE
                ? field.isTemporal()
                : cell == BOOLEAN
                    ? field == BOOLEAN
                    : !Set.of(BOOLEAN, DATE, INTEGER, NUMBER).contains(field));
  }
}
