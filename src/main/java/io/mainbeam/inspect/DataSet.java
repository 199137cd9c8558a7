package io.mainbeam.inspect;

import static io.mainbeam.error.ErrorCode.BAD_FILE;
import static io.mainbeam.error.ErrorCode.FIELD_NOT_FOUND;
import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.mainbeam.error.ErrorCode;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Conversions;
import io.mainbeam.files.FileStore;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.value.Block;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.Format;
import io.mainbeam.value.Texts;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a unit test, as Hop's metadata describes their CSV file. */
record DataSet(
    String name,
    @JsonProperty("folder_name") String folder,
    @JsonProperty("base_filename") String file,
    @JsonProperty("dataset_fields") List<Cell> cells) {

  private static final Map<Integer, ValueType> TYPES =
      Map.ofEntries(
          Map.entry(1, NUMBER),
          Map.entry(2, STRING),
          Map.entry(3, DATE),
          Map.entry(4, BOOLEAN),
          Map.entry(5, INTEGER),
          Map.entry(6, BIG_NUMBER),
          Map.entry(8, BINARY),
          Map.entry(9, TIMESTAMP),
          Map.entry(10, ValueType.INTERNET_ADDRESS),
          Map.entry(11, ValueType.JSON),
          Map.entry(32, ValueType.UUID));
  private static final Map<ValueType, String> FILE_MASKS =
      Map.of(INTEGER, "0", NUMBER, "0.#", DATE, "yyyyMMdd-HHmmss.SSS");

  record Cell(
      @JsonProperty("field_name") String name,
      @JsonProperty("field_type") int typeId,
      @JsonProperty("field_length") int length,
      @JsonProperty("field_precision") int precision,
      @JsonProperty("field_format") String mask) {

    ValueType type() {
      ValueType type = TYPES.get(typeId);
      if (type == null) {
        throw new MainBeamException(
            ErrorCode.NOT_SUPPORTED,
            "the field %s has the type %s, which is not supported"
                .formatted(MainBeamException.quote(name), typeId));
      }
      return type;
    }

    Format format(Conventions conventions) {
      return conventions.format(type()).withMask(mask).withSize(length, precision);
    }

    Format formatInFile(Conventions conventions) {
      return format(conventions)
          .withMask(mask.isEmpty() ? FILE_MASKS.getOrDefault(type(), "") : mask)
          .withSymbols(".", "", "");
    }
  }

  /** The mapped fields of a location's data set, under the transform's names, and sorted. */
  static Table read(UnitTest.Location location, BindContext context) {
    DataSet set = context.metadata().get("dataset", location.dataSet(), DataSet.class);
    try {
      return location.sort(set.read(location.mappings(), context));
    } catch (MainBeamException e) {
      throw e.within("data set " + MainBeamException.quote(set.name));
    }
  }

  private Table read(List<UnitTest.Mapping> mappings, BindContext context) {
    String path = path(context.variables());
    List<CsvRecord> records = records(context, path);
    List<Field> fields = new ArrayList<>();
    List<Vector> columns = new ArrayList<>();
    for (UnitTest.Mapping mapping : mappings) {
      int place = placeOf(mapping.dataSetField());
      Cell cell = cells.get(place);
      Vector texts =
          STRING.vectorOf(
              records.stream()
                  .<@Nullable String>map(row ->
                      place < row.getFieldCount() && !row.getField(place).isEmpty()
                          ? row.getField(place)
                          : null)
                  .toList());
      Column text = context.newColumn(cell.name(), STRING);
      columns.add(
          Conversions.fromCell(text, cell.formatInFile(context.conventions()), cell.type())
              .compile(List.of(text))
              .evaluate(
                  new Block(new Vector[] {texts}, records.size()),
                  (row, cause) -> {
                    throw cause.within(
                        "%s line %s: field %s"
                            .formatted(
                                path,
                                records.get(row).getStartingLineNumber(),
                                MainBeamException.quote(cell.name())));
                  }));
      fields.add(
          new Field(
              mapping.transformField(),
              context.newColumn(mapping.transformField(), cell.type()),
              cell.format(context.conventions())));
    }
    return new Table(fields, new Block(columns.toArray(Vector[]::new), records.size()));
  }

  private int placeOf(String field) {
    return IntStream.range(0, cells.size())
        .filter(place -> cells.get(place).name().equalsIgnoreCase(field))
        .findFirst()
        .orElseThrow(() ->
            new MainBeamException(
                    FIELD_NOT_FOUND, "there is no field called " + MainBeamException.quote(field))
                .withFix(
                    "map one of "
                        + MainBeamException.quoteAll(cells.stream().map(Cell::name).toList())));
  }

  private String path(Variables variables) {
    String usual =
        variables.get("HOP_DATASETS_FOLDER") != null
            ? "${HOP_DATASETS_FOLDER}"
            : variables.get("PROJECT_HOME") != null ? "${PROJECT_HOME}/datasets" : ".";
    return variables.resolveFully(FileStore.join(folder.isEmpty() ? usual : folder, file));
  }

  private List<CsvRecord> records(BindContext context, String path) {
    Charset charset = Texts.charset(context.conventions().charset());
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .ofCsvRecord(
                new InputStreamReader(context.files().open(path, 0), charset.newDecoder()))) {
      return reader.stream().skip(1).toList();
    } catch (IOException e) {
      throw FileStore.failure("read", path, e);
    } catch (UncheckedIOException | CsvParseException e) {
      throw new MainBeamException(
              BAD_FILE,
              "cannot read %s as CSV in %s: %s"
                  .formatted(path, charset, Throwables.getRootCause(e).getMessage()))
          .withFix(
              "save it in that encoding, with commas and double quotes, or set -Dfile.encoding");
    }
  }
}
