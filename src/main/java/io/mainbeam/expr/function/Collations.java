package io.mainbeam.expr.function;

import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.expr.Call;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.value.Format;
import java.util.List;
import java.util.Locale;

/** Keys that are equal, and in order, exactly when their values are under a field's collation. */
public final class Collations {
  /** A record, so that two keys of the same value and collation are equal expressions. */
  private record KeyMaker(Format.Collation collation, Locale locale) implements Call.Factory {
    @Override
    public Call.Kernel create() {
      Literal text = Literal.nullOf(STRING);
      Integer strength = collation.strength();
      Call call =
          strength == null
              ? Strings.foldCase(text)
              : Calls.strict("collate", BINARY, () -> collating(strength), text);
      return call.function().create();
    }

    private Calls.RowFunction collating(int strength) {
      java.text.Collator collator = java.text.Collator.getInstance(locale);
      collator.setStrength(strength);
      return (arguments, row, out) ->
          out.addBytes(collator.getCollationKey(arguments[0].getText(row)).toByteArray());
    }
  }

  private Collations() {}

  /** Whether values with equal keys are the same, so that the key can stand for the value. */
  public static boolean isExact(Operand value) {
    return value.type() != STRING || value.format().collation().equals(Format.Collation.EXACT);
  }

  /** Like {@link #key}, but a value without a collation is returned unchanged. */
  public static Expression collate(Operand value) {
    return isExact(value) ? value.expression() : key(value);
  }

  public static Expression key(Operand value) {
    if (isExact(value)) {
      return value.comparable();
    }
    Format format = value.format();
    boolean collates = format.collation().strength() != null;
    return new Call(
        collates ? "collate" : "fold_case",
        collates ? BINARY : STRING,
        new KeyMaker(format.collation(), format.conventions().locale()),
        List.of(value.comparable()));
  }
}
