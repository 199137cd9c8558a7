package io.mainbeam.connector.file;

import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.Conversions;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Failures;
import io.mainbeam.expr.Operand;
import io.mainbeam.value.Block;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.mask.TextParser;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts values whose type is known only once a file is open to a field's type. It serves one
 * thread.
 */
public final class Retyping {
  private final ValueType target;
  private final Format format;
  private final Map<ValueType, Expression.Evaluator> conversions = new EnumMap<>(ValueType.class);

  private @Nullable TextParser parser;

  /** Only the format's mask and symbols count, and not its size. */
  public Retyping(ValueType target, Format format) {
    this.target = target;
    this.format = format.withSize(-1, -1);
  }

  public Vector apply(ValueType source, Vector values, int size, Failures failures) {
    return conversions
        .computeIfAbsent(source, this::compile)
        .evaluate(new Block(new Vector[] {values}, size), failures);
  }

  /** Takes and gives a value boxed as {@link ValueType} says. */
  public @Nullable Object apply(ValueType source, Object value) {
    if (source == target) {
      return value;
    }
    Vector converted = apply(source, source.vectorOf(List.of(value)), 1, Failures.THROW);
    return converted.isNull(0) ? null : target.read(converted, 0);
  }

  /** Adds the value of some UTF-8 text. */
  public void addText(byte[] text, int start, int end, VectorBuilder out) {
    if (target == STRING) {
      out.addBytes(text, start, end - start);
    } else {
      parser = parser == null ? TextParser.forCells(target, format) : parser;
      parser.parse(text, start, end, out);
    }
  }

  private Expression.Evaluator compile(ValueType source) {
    Column value = new Column(0, "the value", source);
    return (source == STRING
            ? Conversions.fromCell(value, format, target)
            : new Operand(value, format).as(target))
        .compile(List.of(value));
  }
}
