package io.mainbeam.expr.formula;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Call;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.text.JavaText;
import io.mainbeam.value.Block;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Compiles formulas in Excel's language to expressions. */
public final class Formulas {
  /**
   * What a formula may refer to.
   *
   * @param rank tells the rows apart, for random numbers
   * @param nullIsNotAvailable whether a field that is null is #N/A, and not blank
   */
  public record Scope(
      Function<String, Operand> fields,
      Column rank,
      Conventions conventions,
      boolean nullIsNotAvailable) {}

  private Formulas() {}

  /** The formula's value in a type. It is null if blank or #N/A; any other error fails the row. */
  public static Expression compile(String formula, ValueType type, Scope scope) {
    Term term = FormulaParser.parse(formula, scope);
    Expression field = term.field();
    if (field != null && (field.type() == type || (field.type() == INTEGER && type == STRING))) {
      return resolveErrors(field.type() == type ? field : term.text());
    }
    Expression value = resolveErrors(term.value());
    return value.type() == BINARY
        ? mixedAs(value, type, scope.conventions())
        : as(value, type, scope.conventions());
  }

  private static Expression resolveErrors(Expression value) {
    return value instanceof Column || value instanceof Literal
        ? value
        : Catching.call(
            "formula",
            value.type(),
            (arguments, caught, row, out) -> {
              ExcelError error = caught.error(0, row);
              if (error == null) {
                out.add(arguments[0], row);
              } else if (error == ExcelError.NOT_AVAILABLE) {
                out.addNull();
              } else {
                throw new MainBeamException(BAD_VALUE, "the formula evaluates to " + error.text())
                    .withFix(
                        "correct the input, or wrap the formula in IFERROR(..., NA()) to get null");
              }
            },
            List.of(value));
  }

  private static Expression as(Expression value, ValueType type, Conventions conventions) {
    if (value.type() == NUMBER && type.isTemporal()) {
      return new Operand(Serials.toDate(value, conventions.zone()), conventions.format(DATE))
          .as(type);
    }
    if (value.type() == NUMBER && !type.isNumeric()) {
      return type == BOOLEAN
          ? new Term(value).logical()
          : as(new Term(value).text(), type, conventions);
    }
    if (value.type() == BOOLEAN && !type.isNumeric() && type != BOOLEAN) {
      return as(JavaText.of(value, conventions), type, conventions);
    }
    return new Operand(value, conventions.format(value.type())).as(type);
  }

  /** Converts each kind of value on its own, from one evaluation of the formula. */
  private static Expression mixedAs(Expression value, ValueType type, Conventions conventions) {
    Column cell = new Column(0, "cell", BINARY);

    Expression converted =
        new If(
            is(cell, Cells.NUMERIC),
            as(only(cell, Cells.NUMERIC, Term::number), type, conventions),
            new If(
                is(cell, Cells.TEXT),
                as(only(cell, Cells.TEXT, Term::text), type, conventions),
                as(only(cell, Cells.LOGICAL, Term::logical), type, conventions)));
    return new Call(
        "to_" + type.name().toLowerCase(Locale.ROOT),
        type,
        () -> {
          Expression.Evaluator evaluator = converted.compile(List.of(cell));
          return (arguments, size, failures) ->
              evaluator.evaluate(new Block(arguments, size), failures);
        },
        List.of(value));
  }

  private static Expression only(Column cell, int kind, Function<Term, Expression> reading) {
    return reading.apply(new Term(new If(is(cell, kind), cell, Literal.nullOf(BINARY))));
  }

  private static Expression is(Column cell, int kind) {
    return Calls.seeingNulls(
        "is_kind",
        BOOLEAN,
        () ->
            (arguments, row, out) -> out.addBoolean(Cells.kind(BINARY, arguments[0], row) == kind),
        cell);
  }
}
