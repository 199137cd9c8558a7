package io.mainbeam.value.mask;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.value.Conventions;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.VectorBuilder;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The values that delimited and fixed-width text must not parse in part. */
class TextFileParserTest {
  private static final Conventions CONVENTIONS = Conventions.ofThisJvm(name -> null);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INTEGER   | 0                       | 1.7                      | fraction
          INTEGER   | 0                       | -123456789.01            | fraction
          INTEGER   | #,##0                   | 1,234.5                  | fraction
          INTEGER   | 0                       | 15e-1                    | fraction
          DATE      | MM/dd/yyyy HH:mm        | 01/05/2024 03:30 PM      | AM or PM
          DATE      | MM/dd/yyyy hh:mm        | 01/05/2024 12:30:15a.m.  | AM or PM
          TIMESTAMP | dd.MM.yyyy HH:mm        | 01.05.2024 03:30 pm      | AM or PM
          TIMESTAMP | dd.MM.yyyy HH:mm:ss.SSSS | 01.05.2024 03:30:00.5 PM | AM or PM
          DATE      | MM/dd/yyyy              | 01/05/24                 | century
          DATE      | ddMMyyyy                | 100524                   | century
          TIMESTAMP | yyyy-MM-dd HH:mm:ss     | 24-05-01 03:30:00        | century
          """)
  void rejectsPartlyParsedValue(ValueType type, String mask, String text, String reason) {
    Format format = CONVENTIONS.format(type).withMask(mask);
    assertThatThrownBy(() -> parse(TextParser.forTextFiles(type, format), type, text))
        .hasMessageContainingAll(text, reason);
    assertThat(parse(TextParser.forCells(type, format), type, text)).isNotNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INTEGER | 0                  | 12.00                                | 12
          INTEGER | 0                  | 1.5E3                                | 1500
          BOOLEAN |                    | t                                    | true
          BOOLEAN |                    | f                                    | false
          DATE    | MM/dd/yyyy hh:mm a | 01/05/2024 03:30 PM                  | 2024-01-05T15:30:00Z
          DATE    | MM/dd/yyyy         | 01/05/2024 03:30 PM                  | 2024-01-05T00:00:00Z
          DATE    | MM/dd/yyyy HH:mm   | 01/05/2024 03:30 America/Los_Angeles | 2024-01-05T03:30:00Z
          DATE    | MM/dd/yy           | 01/05/24                             | 2024-01-05T00:00:00Z
          DATE    | yyyy-MM-dd         | 0001-01-03                           | 0001-01-01T00:00:00Z
          """)
  void readsUnambiguousValue(ValueType type, String mask, String text, String expected) {
    Format format = CONVENTIONS.format(type).withMask(mask == null ? "" : mask);
    assertThat(parse(TextParser.forTextFiles(type, format), type, text)).hasToString(expected);
  }

  private static Object parse(TextParser parser, ValueType type, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    VectorBuilder out = new VectorBuilder(type, 1);
    parser.parse(Arrays.copyOf(bytes, bytes.length + Long.BYTES), 0, bytes.length, out);
    return type.read(out.build(), 0);
  }
}
