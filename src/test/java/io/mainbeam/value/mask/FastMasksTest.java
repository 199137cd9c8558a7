package io.mainbeam.value.mask;

import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.WallClock;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.TimeZone;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fast path must give what {@code java.text} gives, or fail as it does. */
class FastMasksTest {
  private static final int TRIALS = 2000;
  private static final List<String> NUMBER_MASKS =
      List.of(
          "",
          "0",
          "#",
          " 0",
          "0.00",
          "#.##",
          "#.0#",
          "000000.000",
          "0.000000000000000000##",
          "####0.0#########;-####0.0#########",
          " 000;-000",
          "#,##0.00",
          "+0.0;-0.0",
          "0.0;(0.0)",
          "0.",
          "0%",
          "'#'0",
          "#,##0",
          "#,##0.00 €",
          "$#,##0.00;($#,##0.00)",
          "0000,000.#",
          "#,####.0",
          "0.0-;0.0+");

  private final SplittableRandom random = new SplittableRandom(11);

  private static Format format(Locale locale, String zone, String mask) {
    Conventions jvm = Conventions.ofThisJvm(name -> null);
    return new Conventions(
            locale, TimeZone.getTimeZone(zone), "UTF-8", true, false, false, jvm.defaultMasks())
        .format(STRING)
        .withMask(mask);
  }

  @ParameterizedTest
  @EnumSource(names = {"INTEGER", "NUMBER", "BIG_NUMBER"})
  void numbers(ValueType type) {
    for (String mask : NUMBER_MASKS) {
      for (Locale locale : List.of(Locale.US, Locale.GERMANY)) {
        RoundingMode rounding =
            locale.equals(Locale.US)
                ? RoundingMode.HALF_EVEN
                : RoundingMode.valueOf(random.nextInt(7));
        Format format =
            format(locale, "UTC", mask)
                .withNumbers(new Format.Numbers("", "", "", rounding, false));
        compareNumbers(type, format, TRIALS);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UTC",
        "Europe/Amsterdam",
        "America/Sao_Paulo",
        "Australia/Lord_Howe",
        "Pacific/Apia",
        "GMT+05:30"
      })
  void dates(String zone) {
    for (String mask :
        List.of(
            "",
            "yyyy-MM-dd",
            "dd.MM.yyyy HH:mm",
            "yyyyMMddHHmmss",
            "yyyy-MM-dd'T'HH:mm:ss",
            "HH:mm",
            "MM/dd",
            "d MMM yy",
            "dd-MMM-yyyy",
            "ddMMMyy",
            "M/d/yy h:mm a",
            "MMMM d, yyyy",
            "EEE, dd MMM yyyy HH:mm:ss.S",
            "yyMd",
            "hh:mm",
            "yyyy",
            "yyyy'年'MM'月'",
            "dd/MM/yyyy z")) {
      Format format =
          format(List.of(Locale.US, Locale.UK, Locale.GERMANY).get(random.nextInt(3)), zone, mask);
      compare(
          DATE,
          format,
          new DateMask(DATE, format),
          new DateMask(DATE, format),
          this::moment,
          TRIALS);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "yyyy-MM-dd HH:mm:ss",
        "yyyy-MM-dd HH:mm:ss.SSS",
        "yyyy-MM-dd'T'HH:mm:ss.SSSSSS'Z'",
        "yyyy-dd-MM HH:mm:ss.SSSS",
        "dd.MM.yy HH:mm",
        "yyyyMMddHHmmssSSSSSS"
      })
  void timestamps(String mask) {
    Format format = format(Locale.US, "Europe/Amsterdam", mask);
    TimestampMask general = new TimestampMask(format, false);
    compare(
        ValueType.TIMESTAMP,
        format,
        general,
        general,
        () -> moment().plusNanos(random.nextInt(1_000_000)),
        TRIALS);
  }

  @ParameterizedTest
  @EnumSource(names = {"INTEGER", "NUMBER", "BIG_NUMBER", "DATE", "TIMESTAMP"})
  void anyMaskIsRefusedOrAgrees(ValueType type) {
    String[] pieces =
        (type.isNumeric()
                ? "0|0|#|#|,###|,|.|.|;|-|+|(|)| |'|'1'|E0|%|¤|€|x"
                : "yyyy|yy|y|MM|M|MMM|MMMM|dd|d|HH|H|hh|a|mm|ss|SSS|S|SSSSSS|EEE|-|-|/|:| |"
                    + " |.|'T'|'|'E'|1|Q")
            .split("\\|", -1);
    int accepted = 0;
    for (int trial = 0; trial < 1500; trial++) {
      String mask =
          random
              .ints(random.nextInt(1, 7), 0, pieces.length)
              .mapToObj(i -> pieces[i])
              .collect(joining());
      Format format =
          format(random.nextBoolean() ? Locale.US : Locale.GERMANY, "Europe/Amsterdam", mask);
      try {
        TextFormatter.of(type, format);
      } catch (MainBeamException e) {
        assertThat(e).hasMessageContaining("is not valid");
        continue;
      }
      accepted++;
      if (type.isNumeric()) {
        compareNumbers(type, format, 20);
      } else {
        Mask general = type == DATE ? new DateMask(type, format) : new TimestampMask(format, false);
        compare(type, format, general, general, this::moment, 20);
      }
    }
    assertThat(accepted).isGreaterThan(300);
  }

  private void compareNumbers(ValueType type, Format format, int trials) {
    compare(
        type,
        format,
        NumberMasks.formatter(type, NumberMasks.forWriting(type, format)),
        new NumberParser(type, format, false, false),
        () -> number(type),
        trials);
  }

  private Instant moment() {
    return Instant.ofEpochMilli(
        switch (random.nextInt(4)) {
          case 0 -> random.nextLong(-15_000_000_000_000L, 300_000_000_000_000L);
          case 1 -> random.nextLong(-100, 100) * WallClock.DAY;
          default -> random.nextLong(-3_000_000_000_000L, 2_500_000_000_000L);
        });
  }

  private Object number(ValueType type) {
    BigDecimal decimal =
        BigDecimal.valueOf(
            random.nextLong() >> random.nextInt(64), random.nextInt(type == INTEGER ? 1 : 13));
    if (type == NUMBER) {
      double[] odd = {
        -0.0,
        Double.NaN,
        Double.NEGATIVE_INFINITY,
        decimal.doubleValue() * 3,
        decimal.doubleValue() / 7,
        random.nextInt(9999) / 8.0,
        (random.nextInt(9999) * 10 + 5) / 1000.0
      };
      return random.nextBoolean() ? decimal.doubleValue() : odd[random.nextInt(odd.length)];
    }
    return type == INTEGER ? (Object) decimal.longValue() : decimal;
  }

  private void compare(
      ValueType type,
      Format format,
      TextFormatter formatter,
      TextParser parser,
      Supplier<Object> values,
      int trials) {
    TextFormatter fastFormatter = TextFormatter.of(type, format);
    TextParser fastParser = TextParser.of(type, format);
    for (int trial = 0; trial < trials; trial++) {
      Object value = values.get();
      Vector vector = type.vectorOf(List.of(value));
      String text = write(formatter, vector);
      assertThat(writeInRun(fastFormatter, vector))
          .as("%s with %s", value, format.mask())
          .isEqualTo(text);
      StringBuilder typed = new StringBuilder(text);
      if (random.nextInt(3) == 0 && !text.isEmpty()) {
        typed.setCharAt(
            random.nextInt(typed.length()), "0123456789-.,: xE".charAt(random.nextInt(17)));
      }
      if (random.nextInt(6) == 0 && typed.length() > 1) {
        typed.deleteCharAt(random.nextInt(typed.length()));
      }
      assertThat(read(fastParser, type, typed.toString()))
          .as("%s with %s", typed, format.mask())
          .isEqualTo(read(parser, type, typed.toString()));
    }
  }

  private static String write(TextFormatter formatter, Vector vector) {
    ByteSink out = new ByteSink(0);
    formatter.format(vector, 0, out);
    return new String(out.toArray(), UTF_8);
  }

  private static String writeInRun(TextFormatter formatter, Vector vector) {
    VectorBuilder out = new VectorBuilder(STRING, 1);
    return formatter.formatRun(vector, 0, 1, out) == 1
        ? out.build().getText(0)
        : write(formatter, vector);
  }

  private static Object read(TextParser parser, ValueType type, String text) {
    int length = text.getBytes(UTF_8).length;
    byte[] bytes = (text + "12345678".substring(text.hashCode() & 8)).getBytes(UTF_8);
    VectorBuilder out = new VectorBuilder(type, 1);
    try {
      if (parser.parseRun(
              Vector.ofSpans(new long[] {Vector.span(0, length)}, bytes, null), 0, 1, out)
          == 0) {
        parser.parse(bytes, 0, length, out);
      }
      return type.read(out.build(), 0);
    } catch (MainBeamException e) {
      return e.getMessage();
    }
  }
}
