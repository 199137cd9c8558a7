package io.mainbeam.expr.formula;

import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Failures;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.value.Block;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulasTest {
  private static final Conventions CONVENTIONS = Conventions.ofThisJvm(name -> null);
  private static final Column RANK = new Column(1, "rank", INTEGER);
  private static final Map<String, Literal> FIELDS =
      Map.of(
          "n",
          Literal.of(4),
          "s",
          Literal.of("Hello World"),
          "blank",
          Literal.nullOf(NUMBER),
          "d",
          new Literal(DATE, Instant.parse("2022-07-15T13:45:30Z")));
  private static final List<String> FUNCTIONS =
      List.of(
          ("IF IFS SWITCH CHOOSE IFERROR AND OR NOT ISNUMBER COUNTA N T SUM MEDIAN VAR NPV NPER MOD"
               + " ROUND ROUNDUP CEILING COMBIN FACT HEX2DEC RANDBETWEEN LEFT RIGHT MID FIND"
               + " SUBSTITUTE REPLACE REPT UNICHAR CODE VALUE TEXT FIXED DOLLAR TEXTJOIN DATE TIME"
               + " DATEVALUE YEAR WEEKDAY WEEKNUM EDATE EOMONTH DAYS360 YEARFRAC NETWORKDAYS"
               + " WORKDAY")
              .split(" "));
  private static final List<String> VALUES =
      List.of(
          "[n]",
          "[s]",
          "[blank]",
          "[d]",
          "0",
          "1",
          "-2.5",
          "1E300",
          "1e-300",
          "99999999999",
          "\"\"",
          "\"é😀\"",
          "\"0.0E+0;d mmm\"",
          "\"31/2/2020\"",
          "TRUE",
          "#N/A",
          "");
  private static final String SYMBOLS = "+-*/^&=<>%,()[]\" .#";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1 + 2 * 3 ^ 2 & "" | 19
          -2^2 | -4
          = 50% * [n] | 2
          "a""[b]" | a"[b]
          0.1 + 0.2 = 0.3 | true
          INT(4.35 * 100) | 435
          1/3 | 0.333333333333333
          10^21 & " " & 10^-30 | 1E+21 1E-30
          "3" + TRUE + [blank] | 4
          NA() + 1 |
          AND("abc" = "ABC", 9 < "1", "z" < TRUE, [blank] = "", [blank] = 0) | true
          IF([n] > 9, 1/0, "fine") | fine
          IFERROR(1/0, "caught") & IFNA(NA(), "!") | caught!
          ISNUMBER(SEARCH("world", [s])) & ISNUMBER(FIND("world", [s])) | TRUEFALSE
          IFS([n] = 1, "one", [n] = 4, 4) & SWITCH([n], 1, 1/0, "other") & CHOOSE(2, NA(), "b") | 4otherb
          AVERAGE([n], [blank], [s], "2") & COUNT([n], [blank], [s]) & COUNTA([n], [blank], [s]) | 312
          ROUND(1.005, 2) & " " & ROUND(-2.5, 0) & " " & ROUNDUP(1.21, 1) & " " & ROUNDDOWN(1299, -2) | 1.01 -3 1.3 1200
          MOD(-7, 3) & " " & CEILING(4.42, 0.05) & " " & FLOOR(-2.5, 2) & " " & ODD(2) & " " & COMBIN(5, 2) | 2 4.45 -4 3 10
          ROUND(PMT(0.01, 12, 1000), 2) | -88.85
          MID([s], 7, 99) & RIGHT([s]) & LEN([blank]) & PROPER(TRIM(" o'neil  mc ")) | Worldd0O'Neil Mc
          SUBSTITUTE([s], "o", "0") & SUBSTITUTE([s], "l", "L", 3) & REPLACE("abc", 2, 1, "--") | Hell0 W0rldHello WorLda--c
          VALUE("$1,234.50") + VALUE("50%") | 1235
          TEXT(-1234.565, "#,##0.00;(#,##0.00)") & TEXT(0.256, " 0.0%") & TEXT(5551234, " 000-0000") | (1,234.57) 25.6% 555-1234
          TEXT([d], "dddd d mmm yyyy, h:mm AM/PM") | Friday 15 Jul 2022, 1:45 PM
          DOLLAR(-1234.5) & FIXED(1234.56, 1, TRUE) | ($1,234.50)1234.6
          YEAR([d]) & WEEKDAY([d]) & WEEKNUM([d]) & SECOND([d]) | 202262930
          TEXT(EOMONTH(DATE(2023, 14, 1), 0), "yyyy-mm-dd") & TEXT(DATE(1900, 1, 1) - 365, " yyyy-mm-dd") | 2024-02-29 1899-01-01
          NETWORKDAYS(DATEVALUE("2024-03-01"), WORKDAY(DATEVALUE("3/1/2024"), 6)) | 7
          DAYS360(DATE(2024, 1, 31), DATE(2024, 3, 31)) & " " & YEARFRAC(DATE(2020, 1, 1), DATE(2021, 7, 1)) | 60 1.5
          """)
  void givesWhatASpreadsheetShows(String formula, String expected) {
    assertThat(evaluate(compile(formula, STRING))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"[s] + 1 | #VALUE!", "IFNA(1/0, 2) | #DIV/0!", "SQRT(-1) | #NUM!"})
  void failsOnErrorsOtherThanNotAvailable(String formula, String error) {
    assertThatThrownBy(() -> evaluate(compile(formula, STRING)))
        .isInstanceOf(MainBeamException.class)
        .hasMessageContaining("the formula evaluates to " + error);
  }

  @Test
  void worksUpToItsLimitsAndRefusesWhatIsPastThem() {
    int deepest = FormulaParser.DEEPEST_NESTING;
    assertThat(
            evaluate(
                SerializationUtils.clone(
                    compile("IFERROR(".repeat(deepest) + "7" + ",\"\")".repeat(deepest), STRING))))
        .isEqualTo("7");
    assertThat(
            evaluate(
                SerializationUtils.clone(
                    compile("1" + "+1".repeat(FormulaParser.DEEPEST_TREE), INTEGER))))
        .isEqualTo(FormulaParser.DEEPEST_TREE + 1L);
    for (String formula :
        List.of(
            "(".repeat(100_000),
            "-".repeat(100_000) + "1",
            "ABS(".repeat(deepest + 1) + "1",
            "1" + "+1".repeat(100_000),
            "1" + "%".repeat(100_000))) {
      assertThatThrownBy(() -> compile(formula, NUMBER))
          .isInstanceOf(MainBeamException.class)
          .hasMessageContaining("the limit");
    }
  }

  @Test
  void anyTextGivesAValueOrAMessageAndNeverACrash() {
    Random random = new Random(6);
    int values = 0;
    for (int round = 0; round < 20_000; round++) {
      StringBuilder formula = new StringBuilder(formula(random, 2));
      if (random.nextInt(3) == 0 && !formula.isEmpty()) {
        int at = random.nextInt(formula.length());
        formula.replace(
            at,
            at + random.nextInt(3),
            String.valueOf(SYMBOLS.charAt(random.nextInt(SYMBOLS.length()))));
      }
      try {
        values +=
            evaluate(
                        compile(
                            formula.toString(),
                            List.of(STRING, NUMBER, DATE, INTEGER).get(round % 4)))
                    == null
                ? 0
                : 1;
      } catch (MainBeamException e) {
        assertThat(e.problem()).as(formula.toString()).isNotBlank().doesNotStartWith("#");
      } catch (RuntimeException e) {
        throw new AssertionError(formula.toString(), e);
      }
    }
    assertThat(values).isGreaterThan(2000);
  }

  private static String formula(Random random, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(5)) {
      case 0, 1 -> VALUES.get(random.nextInt(VALUES.size()));
      case 2 ->
          formula(random, depth - 1)
              + SYMBOLS.charAt(random.nextInt(SYMBOLS.indexOf('%')))
              + formula(random, depth - 1);
      default ->
          Stream.generate(() -> formula(random, depth - 1))
              .limit(1 + random.nextInt(3))
              .collect(joining(",", FUNCTIONS.get(random.nextInt(FUNCTIONS.size())) + "(", ")"));
    };
  }

  private static Expression compile(String formula, ValueType type) {
    return Formulas.compile(
        formula,
        type,
        new Formulas.Scope(
            name -> {
              Literal value = FIELDS.getOrDefault(name, Literal.TRUE);
              return new Operand(value, CONVENTIONS.format(value.type()));
            },
            RANK,
            CONVENTIONS,
            false));
  }

  private static Object evaluate(Expression value) {
    Vector result =
        value
            .compile(List.of(RANK))
            .evaluate(new Block(new Vector[] {Vector.ofLongs(new long[1])}, 1), Failures.THROW);
    return result.isNull(0) ? null : value.type().read(result, 0);
  }
}
