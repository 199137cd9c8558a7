package io.mainbeam.launch;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.TreeMap;

/**
 * Rows with a value of every type and with nulls, as sections of a case, for a round trip through a
 * connector.
 */
final class EveryType {
  static final Map<String, String> TYPES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("a_key", "String"),
              Map.entry("b_text", "String"),
              Map.entry("c_integer", "Integer"),
              Map.entry("d_number", "Number"),
              Map.entry("e_big", "BigNumber"),
              Map.entry("f_flag", "Boolean"),
              Map.entry("g_date", "Date"),
              Map.entry("h_moment", "Timestamp"),
              Map.entry("i_bytes", "Binary"),
              Map.entry("j_json", "JSON"),
              Map.entry("k_id", "UUID"),
              Map.entry("l_address", "Internet Address")));

  static final String LINES =
      """
      full;Øyvik, 東;-9007199254740993;1234.5;12345678901234567890.0123456789;Y;2026/03/01 23:59:58.007;2026/03/01 01:02:03.123456000;raw;[1,true];00000000-0000-0000-0000-00000000002a;10.1.2.3
      sparse;;0;;;N;;;;;;
      nulls;x;;;;;;;;;;
      """;

  private EveryType() {}

  static String read() {
    return "--- transform rows: DataGrid\n<fields>"
        + each("<field><name>%1$s</name><type>%2$s</type></field>")
        + "</fields><data>"
        + LINES
            .lines()
            .map(line -> "<line><item>" + line.replace(";", "</item><item>") + "</item></line>")
            .collect(joining())
        + "</data>\n";
  }

  /** Some XML for each field, whose name and type fill the pattern. */
  static String each(String pattern) {
    return TYPES.entrySet().stream()
        .map(field -> pattern.formatted(field.getKey(), field.getValue()))
        .collect(joining());
  }

  /** Adds the field {@code line}, with all of a row's values. */
  static String concatenated() {
    return "--- transform line: ConcatFields\n<separator>;</separator><fields>"
        + each("<field><name>%s</name></field>")
        + "</fields><ConcatFields><targetFieldName>line</targetFieldName></ConcatFields>\n";
  }
}
