package io.mainbeam.connector.avro;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import io.mainbeam.connector.file.LocalTimes;
import io.mainbeam.connector.file.Retyping;
import io.mainbeam.connector.file.TargetField;
import io.mainbeam.connector.json.JsonKind;
import io.mainbeam.connector.json.JsonNumbers;
import io.mainbeam.connector.json.JsonRow;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.mask.TextParser;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a member of a record's JSON into the value of one field, for one thread. */
final class MemberReader {
  private static final Pattern ISO_TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T\\d\\d:\\d\\d(:[\\d.]+)?Z?)?");
  private static final Pattern TIME_MICROS = Pattern.compile("\\d\\d:\\d\\d:\\d\\d\\.\\d{6}");
  private static final int YEAR_DIGITS = 4;
  private static final int HOUR_DIGITS = 2;
  private static final int DIGITS_IN_A_LONG = 18;

  private final TargetField.Bound field;
  private final ValueType type;
  private final boolean holdsText;
  private final Retyping retyping;
  private final TextParser numbers;
  private final LocalTimes localTimes;

  MemberReader(TargetField.Bound field, boolean holdsText) {
    this.field = field;
    this.holdsText = holdsText;
    type = field.type();
    retyping = new Retyping(type, field.format());
    numbers = JsonNumbers.parser(type == NUMBER ? NUMBER : INTEGER, field.format().conventions());
    localTimes = new LocalTimes(field.format().dates().zone());
  }

  void add(JsonRow found, int place, VectorBuilder out) {
    add(found.kind(place), found.bytes(), found.start(place), found.end(place), out);
  }

  void add(JsonKind kind, byte[] bytes, int start, int end, VectorBuilder out) {
    try {
      switch (kind) {
        case NONE, NULL -> out.addNull();
        case BOOLEAN -> type.write(retyping.apply(BOOLEAN, bytes[start] == 't'), out);
        case NUMBER -> addNumber(bytes, start, end, out);
        case TEXT, OBJECT, ARRAY -> addText(bytes, start, end, out);
      }
    } catch (MainBeamException e) {
      throw e.within("field " + MainBeamException.quote(field.name()));
    }
  }

  private void addNumber(byte[] bytes, int start, int end, VectorBuilder out) {
    // A Date is held as the milliseconds that such a number counts.
    if (type == NUMBER
        || ((type == INTEGER || type == DATE)
            && end - start <= DIGITS_IN_A_LONG
            && isWhole(bytes, start, end))) {
      numbers.parse(bytes, start, end, out);
      return;
    }
    String text = new String(bytes, start, end - start, UTF_8);
    Long whole = Longs.tryParse(text);
    if (whole != null) {
      type.write(
          type.isTemporal() ? Instant.ofEpochMilli(whole) : retyping.apply(INTEGER, whole), out);
    } else if (type == BIG_NUMBER || type == STRING) {
      type.write(retyping.apply(BIG_NUMBER, new BigDecimal(text)), out);
    } else {
      type.write(retyping.apply(NUMBER, Double.valueOf(text)), out);
    }
  }

  private void addText(byte[] bytes, int start, int end, VectorBuilder out) {
    if (type == BINARY && !holdsText) {
      out.addBytes(
          new String(bytes, start, end - start, UTF_8).getBytes(StandardCharsets.ISO_8859_1));
      return;
    }
    boolean mayBeIso =
        type.isTemporal()
            && !holdsText
            && end - start > YEAR_DIGITS
            && (bytes[start + YEAR_DIGITS] == '-' || bytes[start + HOUR_DIGITS] == ':');
    Instant time = mayBeIso ? isoTime(new String(bytes, start, end - start, UTF_8)) : null;
    if (time == null) {
      retyping.addText(bytes, start, end, out);
    } else {
      type.write(time, out);
    }
  }

  /** Null if the text is none, or only looks like one, so that the mask decides. */
  private @Nullable Instant isoTime(String text) {
    try {
      if (!ISO_TIME.matcher(text).matches()) {
        return TIME_MICROS.matcher(text).matches()
            ? localTimes.toInstant(LocalDate.EPOCH.atTime(LocalTime.parse(text)))
            : null;
      }
      if (!text.contains("T")) {
        return localTimes.toInstant(
            LocalDate.of(
                    Integer.parseInt(text, 0, 4, 10),
                    Integer.parseInt(text, 5, 7, 10),
                    Integer.parseInt(text, 8, 10, 10))
                .atStartOfDay());
      }
      LocalDateTime time = LocalDateTime.parse(text, DateTimeFormatter.ISO_DATE_TIME);
      return text.endsWith("Z") ? time.toInstant(ZoneOffset.UTC) : localTimes.toInstant(time);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static boolean isWhole(byte[] bytes, int start, int end) {
    for (int at = start + 1; at < end; at++) {
      if (bytes[at] < '0' || bytes[at] > '9') {
        return false;
      }
    }
    return true;
  }
}
