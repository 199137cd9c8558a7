package io.mainbeam.connector.excel;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** Decodes the cells of an .xlsx workbook with its shared strings and styles. */
final class XlsxCells {
  private static final int LETTER_COUNT = 26;

  private final List<String> sharedStrings = new ArrayList<>();
  private final BitSet dateStyles = new BitSet();
  private final boolean uses1904Dates;

  XlsxCells(boolean uses1904Dates) {
    this.uses1904Dates = uses1904Dates;
  }

  void loadSharedStrings(XlsxPart part) throws XMLStreamException {
    while (part.nextElement()) {
      if (part.isNamed("si")) {
        sharedStrings.add(part.readRichText());
      }
    }
  }

  /** Conditional and named styles have elements of the same names, which do not apply to cells. */
  void loadStyles(XlsxPart part) throws XMLStreamException {
    Map<Integer, String> formatCodes = new HashMap<>();
    List<Integer> formatIds = new ArrayList<>();
    while (part.nextElement()) {
      if (part.isNamed("numFmts")) {
        while (part.nextElementIn("numFmts")) {
          formatCodes.put(parseIndex(part, "numFmtId"), part.getAttribute("formatCode"));
        }
      } else if (part.isNamed("cellXfs")) {
        while (part.nextElementIn("cellXfs")) {
          if (part.isNamed("xf")) {
            formatIds.add(parseIndex(part, "numFmtId"));
          }
        }
      }
    }
    for (int style = 0; style < formatIds.size(); style++) {
      int id = formatIds.get(style);
      String code = formatCodes.getOrDefault(id, BuiltinFormats.getBuiltinFormat(id));
      dateStyles.set(style, DateUtil.isADateFormat(id, code));
    }
  }

  /** Reads the current {@code row} element. A cell without a reference follows the previous one. */
  List<@Nullable Object> readRow(XlsxPart part) throws XMLStreamException {
    List<@Nullable Object> cells = new ArrayList<>();
    int column = -1;
    while (part.nextElementIn("row")) {
      if (part.isNamed("c")) {
        String reference = part.getAttribute("r");
        column = reference.isEmpty() ? column + 1 : parseColumn(reference);
        checkArgument(
            column >= 0 && column < Workbook.MAX_COLUMNS,
            "the cell %s is outside the limit of %s columns",
            reference,
            Workbook.MAX_COLUMNS);
        while (cells.size() <= column) {
          cells.add(null);
        }
        cells.set(column, readCell(part));
      }
    }
    return cells;
  }

  private @Nullable Object readCell(XlsxPart part) throws XMLStreamException {
    String type = part.getAttribute("t");
    int style = parseIndex(part, "s");
    Object value = null;
    while (part.nextElementIn("c")) {
      if (part.isNamed("is")) {
        value = part.readRichText();
      } else if (part.isNamed("v")) {
        value = decodeValue(type, style, part.readText());
      }
    }
    return value;
  }

  private @Nullable Object decodeValue(String type, int style, String text) {
    if (type.equals("str") || type.equals("inlineStr")) {
      return text;
    }
    String value = text.strip();
    if (value.isEmpty()) {
      return null;
    }
    return switch (type) {
      case "", "n" -> decodeNumber(Double.parseDouble(value), style);
      case "s" -> getSharedString(Integer.parseInt(value));
      case "b" -> isTrue(value);
      case "d" -> Workbook.parseIsoTime(value);
      case "e" -> Workbook.ERROR;
      default -> throw new IllegalArgumentException("a cell has the unknown type " + type);
    };
  }

  private String getSharedString(int index) {
    checkArgument(
        index >= 0 && index < sharedStrings.size(), "there is no shared string %s", index);
    return sharedStrings.get(index);
  }

  private Object decodeNumber(double number, int style) {
    if (!Double.isFinite(number)) {
      return Workbook.ERROR;
    }
    return dateStyles.get(style) && number >= 0
        ? DateUtil.getLocalDateTime(number, uses1904Dates)
        : (Object) number;
  }

  static boolean isTrue(String xmlBoolean) {
    return xmlBoolean.equals("1") || xmlBoolean.equalsIgnoreCase("true");
  }

  private static int parseIndex(XlsxPart part, String attribute) {
    String text = part.getAttribute(attribute);
    return text.isEmpty() ? 0 : Integer.parseInt(text);
  }

  private static int parseColumn(String reference) {
    int number = 0;
    for (int index = 0; index < reference.length() && number <= Workbook.MAX_COLUMNS; index++) {
      char letter = Character.toUpperCase(reference.charAt(index));
      if (letter >= 'A' && letter <= 'Z') {
        number = number * LETTER_COUNT + letter - 'A' + 1;
      }
    }
    return number - 1;
  }
}
