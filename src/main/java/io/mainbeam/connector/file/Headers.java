package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.BAD_FILE;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.ValueType;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The header rules of delimited text and spreadsheets, for one file or sheet. Fields are read by
 * position, so it is an error when the header shows that the positions are wrong.
 */
public final class Headers {
  /** How many records below a header that lacks the fields' names are searched for the real one. */
  private static final int MAX_TITLE_RECORDS = 20;

  private final List<String> fieldNames;
  private final List<String> normalizedNames;
  private final List<ValueType> types;
  private int headerMatchCount;
  private int checkedRecordCount;

  public Headers(List<String> fieldNames, List<ValueType> types) {
    this.fieldNames = fieldNames;
    this.types = types;
    normalizedNames = normalizeAll(fieldNames);
  }

  /** Names are compared without case and whitespace. */
  public static String normalize(String name) {
    return CharMatcher.whitespace().removeFrom(name).toLowerCase(Locale.ROOT);
  }

  /**
   * Checks the lines that are skipped as the header, of which there is at least one.
   *
   * @param parsesAsData whether the first line's non-blank cell at an index is valid for its field
   */
  public void checkHeader(String location, List<List<String>> lines, IntPredicate parsesAsData) {
    // The names may be above a line of units, or below a title. The last line wins a tie.
    List<String> header =
        Collections.max(Lists.reverse(lines), Comparator.comparingInt(this::countMatches));
    headerMatchCount = countMatches(header);
    checkPositions(location, header);
    if (headerMatchCount == 0 && isData(lines.get(0), parsesAsData)) {
      throw new MainBeamException(
              BAD_FILE,
              "%s: the line that is skipped as the header has no field's name and parses as data: %s"
                  .formatted(location, MainBeamException.quoteAll(lines.get(0))))
          .withFix("turn the header off, or add a header line to the file");
    }
  }

  /** Whether the next record could be the real header, and so must go to {@link #checkRecord}. */
  public boolean needsRecord() {
    return !isMajority(headerMatchCount) && checkedRecordCount < MAX_TITLE_RECORDS;
  }

  /** Fails if a record has most of the fields' names, which means that a title was skipped. */
  public void checkRecord(Supplier<String> location, List<String> cells, String fix) {
    checkedRecordCount++;
    if (isMajority(countMatches(cells))) {
      throw new MainBeamException(
              BAD_FILE,
              location.get() + ": this line is the header, but another line was skipped as one")
          .withFix(fix);
    }
  }

  private void checkPositions(String location, List<String> header) {
    List<String> cells = normalizeAll(header);
    for (int index = 0; index < normalizedNames.size(); index++) {
      String name = normalizedNames.get(index);
      boolean isInPosition = index < cells.size() && cells.get(index).equals(name);
      if (!isInPosition && !name.isEmpty() && cells.contains(name)) {
        throw new MainBeamException(
                BAD_FILE,
                "%s: the field %s is read from column %s, but the header has it in column %s: %s"
                    .formatted(
                        location,
                        MainBeamException.quote(fieldNames.get(index)),
                        index + 1,
                        cells.indexOf(name) + 1,
                        MainBeamException.quoteAll(header)))
            .withFix(
                "list a field for each column in the order of the file, as cells are read by"
                    + " position");
      }
    }
  }

  /** A blank cell is no evidence either way. */
  private boolean isData(List<String> line, IntPredicate parsesAsData) {
    int[] typedCells =
        IntStream.range(0, Math.min(types.size(), line.size()))
            .filter(index -> types.get(index).isNumeric() || types.get(index).isTemporal())
            .filter(index -> !line.get(index).isBlank())
            .toArray();
    return typedCells.length > 0 && Arrays.stream(typedCells).allMatch(parsesAsData);
  }

  private boolean isMajority(int matchCount) {
    return 2 * matchCount > normalizedNames.size();
  }

  private int countMatches(List<String> cells) {
    Set<String> names = new HashSet<>(normalizeAll(cells));
    names.remove("");
    return (int) normalizedNames.stream().filter(names::contains).count();
  }

  private static List<String> normalizeAll(List<String> names) {
    return names.stream().map(Headers::normalize).toList();
  }
}
