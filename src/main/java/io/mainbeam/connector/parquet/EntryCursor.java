package io.mainbeam.connector.parquet;

import static com.google.common.base.Preconditions.checkArgument;

import io.mainbeam.connector.json.JsonNumbers;
import io.mainbeam.connector.json.JsonTexts;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Reads a column chunk entry by entry: a repetition level, a definition level and any value. */
final class EntryCursor {
  private static final int BATCH_SIZE = 1024;

  private final Leaf leaf;
  private final ChunkPages pages;
  private final ValueType type;
  private final PageValues pageValues;
  private final DateTimeFormatter timeFormat;
  private final int[] repetitionLevels = new int[BATCH_SIZE];
  private final int[] definitionLevels = new int[BATCH_SIZE];
  private IntFunction<Vector> batches = count -> Vector.ofLongs(new long[0]);
  private Vector values = Vector.ofLongs(new long[0]);
  private long remainingInChunk;
  private int remainingInPage;
  private int batchSize;
  private int entryIndex;
  private int valueIndex;

  EntryCursor(Leaf leaf, ChunkPages pages) {
    this.leaf = leaf;
    this.pages = pages;
    Decoding decoding = Decoding.withoutZone(leaf.element());
    type = decoding.type();
    pageValues = new PageValues(leaf, pages, decoding);
    timeFormat = selectTimeFormat(leaf.element());
    remainingInChunk = pages.getValueCount();
  }

  /** Returns 0, as for a new row, at the end of the chunk. */
  int peekRepetitionLevel() throws IOException {
    if (remainingInChunk == 0) {
      return 0;
    }
    loadEntry();
    return repetitionLevels[entryIndex];
  }

  int peekDefinitionLevel() throws IOException {
    loadEntry();
    return definitionLevels[entryIndex];
  }

  /** Skips the entry of a null or of an empty collection. */
  void skipUndefined() throws IOException {
    checkArgument(peekDefinitionLevel() < leaf.levels(), "the levels of a group's columns differ");
    advance();
  }

  /** Writes the value as JSON. As for Avro, bytes become the characters of those codes. */
  void writeValue(ByteSink out) throws IOException {
    checkArgument(peekDefinitionLevel() == leaf.levels(), "the levels of a group's columns differ");
    int index = valueIndex++;
    switch (type) {
      case INTEGER -> JsonNumbers.putWhole(values.getLong(index), out);
      case NUMBER -> JsonNumbers.putDouble(values.getDouble(index), out);
      case BIG_NUMBER -> out.putText(((BigDecimal) type.read(values, index)).toPlainString());
      case BOOLEAN -> out.putText(type.read(values, index).toString());
      case DATE, TIMESTAMP -> {
        Instant time = (Instant) type.read(values, index);
        out.putText('"' + timeFormat.format(time.atOffset(ZoneOffset.UTC)) + '"');
      }
      case BINARY ->
          out.putText(
              JsonTexts.MINIMAL.quote(
                  new String(values.getBytes(index), StandardCharsets.ISO_8859_1)));
      default ->
          JsonTexts.MINIMAL.putQuoted(values.heap(), values.start(index), values.end(index), out);
    }
    advance();
  }

  private void advance() {
    entryIndex++;
    remainingInChunk--;
  }

  private void loadEntry() throws IOException {
    if (entryIndex < batchSize) {
      return;
    }
    while (remainingInPage <= 0) {
      loadPage();
    }
    batchSize = Math.min(BATCH_SIZE, remainingInPage);
    remainingInPage -= batchSize;
    values = batches.apply(batchSize);
    entryIndex = 0;
    valueIndex = 0;
  }

  private void loadPage() throws IOException {
    Page page = pages.next();
    remainingInPage = page.count();
    IntFunction<Vector> present = pageValues.open(page);
    Hybrid repetitions = page.openRepetitionLevels(leaf);
    Hybrid definitions = page.openDefinitionLevels(leaf);
    batches =
        count -> {
          // A page omits the levels whose maximum is 0.
          if (leaf.repetitionLevel() > 0) {
            repetitions.read(repetitionLevels, count);
          }
          if (leaf.levels() > 0) {
            definitions.read(definitionLevels, count);
          }
          return present.apply(
              (int)
                  Arrays.stream(definitionLevels, 0, count)
                      .filter(level -> level == leaf.levels())
                      .count());
        };
  }

  private static DateTimeFormatter selectTimeFormat(SchemaElement column) {
    LogicalType logical = column.isSetLogicalType() ? column.getLogicalType() : new LogicalType();
    ConvertedType converted = column.getConverted_type();
    if (logical.isSetDATE() || converted == ConvertedType.DATE) {
      return DateTimeFormatter.ISO_LOCAL_DATE;
    }
    if (logical.isSetTIME()
        || converted == ConvertedType.TIME_MILLIS
        || converted == ConvertedType.TIME_MICROS) {
      return DateTimeFormatter.ISO_LOCAL_TIME;
    }
    return logical.isSetTIMESTAMP() && !logical.getTIMESTAMP().isIsAdjustedToUTC()
        ? DateTimeFormatter.ISO_LOCAL_DATE_TIME
        : DateTimeFormatter.ISO_OFFSET_DATE_TIME;
  }
}
