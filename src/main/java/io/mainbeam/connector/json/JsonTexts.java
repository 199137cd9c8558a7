package io.mainbeam.connector.json;

import static io.mainbeam.value.ValueType.BIG_NUMBER;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Booleans;
import io.mainbeam.expr.Call;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.function.Strings;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Decimals;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.Words;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON text. */
public enum JsonTexts {
  /** As JSON output does, which also escapes slashes and some marks beyond ASCII. */
  CAUTIOUS,
  /** As Enhanced JSON output does. */
  MINIMAL;

  static final String ESCAPE_LETTERS = "\"\\/bfnrt";
  private static final String SHORT_ESCAPES = "\"\\/\b\f\n\r\t";
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final long QUOTES = Words.repeat((byte) '"');
  private static final long BACKSLASHES = Words.repeat((byte) '\\');
  private static final long SLASHES = Words.repeat((byte) '/');
  private static final long DELETES = Words.repeat(Byte.MAX_VALUE);
  private static final long SPACES = Words.repeat((byte) ' ');
  private static final long HIGH_BITS = Words.repeat(Byte.MIN_VALUE);

  /**
   * A member of an object.
   *
   * @param name null if the value is itself a list of members
   * @param isJson whether the value is text that is JSON already
   */
  record Member(@Nullable String name, Expression value, boolean isJson, boolean isLeftOutIfNull) {
    /** What is no number and no Boolean is written as its text. */
    static Member of(String name, Operand value, boolean isLeftOutIfNull) {
      boolean isText = !value.type().isNumeric() && value.type() != BOOLEAN;
      return new Member(
          name, isText ? value.as(STRING) : value.expression(), false, isLeftOutIfNull);
    }

    static Member ofJson(@Nullable String name, Expression json, boolean isLeftOutIfNull) {
      return new Member(name, json, true, isLeftOutIfNull);
    }

    private ValueType form() {
      return isJson ? ValueType.JSON : value.type();
    }
  }

  /** Marks the bytes that are not ASCII, or that JSON escapes. Only the lowest mark is exact. */
  static long specials(long word) {
    return Words.matches(word, QUOTES)
        | Words.matches(word, BACKSLASHES)
        | Words.below(word, SPACES)
        | (word & HIGH_BITS);
  }

  /** The JSON of a member's value, or null. */
  Expression json(Member member) {
    ValueType form = member.form();
    return Calls.strict(
        "json",
        STRING,
        () ->
            (arguments, row, out) -> {
              put(form, arguments[0], row, out.bytes());
              out.endBytes();
            },
        member.value());
  }

  Expression object(List<Member> members) {
    List<String> texts = members.stream().map(Member::name).toList();
    ValueType[] forms = members.stream().map(Member::form).toArray(ValueType[]::new);
    boolean[] optional = Booleans.toArray(members.stream().map(Member::isLeftOutIfNull).toList());
    return new Call(
        "json_object",
        STRING,
        () -> {
          VectorBuilder out = new VectorBuilder(STRING, 16);
          @Nullable MemberName[] names =
              texts.stream()
                  .map(text -> text == null ? null : new MemberName(text, this))
                  .toArray(MemberName[]::new);
          return (values, size, failures) -> {
            out.clear();
            for (int row = 0; row < size; row++) {
              putObject(names, forms, optional, values, row, out.bytes());
              out.endBytes();
            }
            return out.build();
          };
        },
        members.stream().map(Member::value).toList());
  }

  static Expression between(String opening, Expression text, String closing) {
    return Strings.concat(Strings.concat(Literal.of(opening), text), Literal.of(closing));
  }

  public String quote(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    ByteSink quoted = new ByteSink(0);
    putQuoted(bytes, 0, bytes.length, quoted);
    return new String(quoted.array(), 0, quoted.size(), UTF_8);
  }

  /** Writes some UTF-8 as a JSON string. */
  public void putQuoted(byte[] text, int start, int end, ByteSink out) {
    out.put('"');
    for (int at = putPlain(text, start, end, out); at < end; at = putPlain(text, at, end, out)) {
      int mark = markAt(text, at, end);
      int length = mark < 0x80 ? 1 : mark < 0x800 ? 2 : 3;
      if (needsEscape(mark)) {
        putEscape((char) mark, out);
      } else {
        out.put(text, at, length);
      }
      at += length;
    }
    out.put('"');
  }

  private void putObject(
      @Nullable MemberName[] names,
      ValueType[] forms,
      boolean[] optional,
      Vector[] values,
      int row,
      ByteSink out) {
    out.put('{');
    int start = out.size();
    for (int place = 0; place < names.length; place++) {
      boolean isNull = values[place].isNull(row);
      if (isNull && optional[place]) {
        continue;
      }
      MemberName name = names[place];
      if (name != null) {
        name.putTo(out, out.size() > start);
      } else if (out.size() > start) {
        out.put(',');
      }
      if (isNull) {
        out.put(NULL);
      } else {
        put(forms[place], values[place], row, out);
      }
    }
    out.put('}');
  }

  private void put(ValueType form, Vector values, int row, ByteSink out) {
    switch (form) {
      case INTEGER -> JsonNumbers.putWhole(values.getLong(row), out);
      case NUMBER -> {
        if (this == CAUTIOUS && !Double.isFinite(values.getDouble(row))) {
          out.put(NULL);
        } else {
          JsonNumbers.putDouble(values.getDouble(row), out);
        }
      }
      case BOOLEAN -> out.putText(String.valueOf(values.isTrue(row)));
      case BIG_NUMBER -> out.putText(Decimals.read(values, row).toPlainString());
      case JSON -> out.put(values.heap(), values.start(row), values.length(row));
      case STRING, DATE, TIMESTAMP, BINARY, INTERNET_ADDRESS, UUID ->
          putQuoted(values.heap(), values.start(row), values.end(row), out);
    }
  }

  /** Copies text up to the next byte that may need an escape, and gives that place or the end. */
  private int putPlain(byte[] text, int start, int end, ByteSink out) {
    byte[] target = out.reserve(end - start);
    int shift = out.size() - start;
    int at = start;
    for (long marks = 0; at < end && marks == 0; at += Words.firstMarked(marks)) {
      long word = Words.from(text, at);
      Words.set(target, shift + at, word);
      marks = specials(word);
      if (this == CAUTIOUS) {
        marks |= Words.matches(word, SLASHES) | Words.matches(word, DELETES);
      }
    }
    int stop = Math.min(at, end);
    out.setSize(shift + stop);
    return stop;
  }

  /** The character that starts at a byte, if it lies where some are escaped, and else a space. */
  private static int markAt(byte[] text, int at, int end) {
    if (text[at] == (byte) 0xC2 && at + 1 < end) {
      return text[at + 1] & 0xFF;
    }
    if (text[at] == (byte) 0xE2 && at + 2 < end) {
      return 0x2000 | (text[at + 1] & 0x3F) << 6 | (text[at + 2] & 0x3F);
    }
    return text[at] < 0 ? ' ' : text[at];
  }

  private boolean needsEscape(int mark) {
    return mark < ' '
        || mark == '"'
        || mark == '\\'
        || (this == CAUTIOUS
            && (mark == '/'
                || (mark >= 0x7F && mark <= 0x9F)
                || (mark >= 0x2000 && mark <= 0x20FF)));
  }

  private static void putEscape(char mark, ByteSink out) {
    int letter = mark < ' ' ? SHORT_ESCAPES.indexOf(mark) : -1;
    if (letter >= 0 || (mark >= ' ' && mark < Byte.MAX_VALUE)) {
      out.putWord('\\' | (letter >= 0 ? ESCAPE_LETTERS.charAt(letter) : mark) << Byte.SIZE, 2);
    } else {
      out.putText("\\u" + HexFormat.of().withUpperCase().toHexDigits(mark));
    }
  }
}
