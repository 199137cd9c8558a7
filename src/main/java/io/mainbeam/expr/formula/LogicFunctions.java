package io.mainbeam.expr.formula;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.function.Strings;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that test values and choose between them. */
final class LogicFunctions {
  /** Kinds of value beyond those of {@link Cells}. */
  private static final int NOT_AVAILABLE = 4;

  private static final int OTHER_ERROR = 5;

  /** Gives the place of the argument that is the result. It rethrows the failures that count. */
  private interface Selector extends Serializable {
    int choose(Vector[] arguments, Catching.Caught caught, int row);
  }

  private LogicFunctions() {}

  static @Nullable Expression compile(FunctionCall call) {
    return switch (call.name()) {
      case "TRUE" -> Literal.TRUE;
      case "FALSE" -> Literal.FALSE;
      case "NA" -> ExcelError.NOT_AVAILABLE.always();
      case "NOT" -> Logic.not(call.term(0).logical());
      case "AND" -> all(call, true);
      case "OR" -> all(call, false);
      case "IF" -> {
        List<Expression> branches =
            Cells.alike(
                List.of(call.term(1).value(), call.term(2, new Term(Literal.FALSE)).value()));
        yield new If(call.term(0).logical(), branches.get(0), branches.get(1));
      }
      case "IFS" -> firstTrue(call);
      case "SWITCH" -> firstEqual(call);
      case "CHOOSE" ->
          select(
              call,
              List.of(call.number(0)),
              call.rest(1),
              (arguments, caught, row) -> {
                caught.rethrow(0, row);
                int place = (int) arguments[0].getDouble(row);
                ExcelError.VALUE.unless(place >= 1 && place < arguments.length);
                return place;
              });
      case "IFERROR" ->
          select(
              call,
              List.of(),
              List.of(call.term(0), call.term(1)),
              (arguments, caught, row) -> caught.error(0, row) == null ? 0 : 1);
      case "IFNA" ->
          select(
              call,
              List.of(),
              List.of(call.term(0), call.term(1)),
              (arguments, caught, row) -> caught.error(0, row) == ExcelError.NOT_AVAILABLE ? 1 : 0);
      case "ISBLANK" -> is(call, Cells.BLANK);
      case "ISNUMBER" -> is(call, Cells.NUMERIC);
      case "ISTEXT" -> is(call, Cells.TEXT);
      case "ISNONTEXT" -> Logic.not(is(call, Cells.TEXT));
      case "ISLOGICAL" -> is(call, Cells.LOGICAL);
      case "ISNA" -> is(call, NOT_AVAILABLE);
      case "ISERR" -> is(call, OTHER_ERROR);
      case "ISERROR" -> is(call, NOT_AVAILABLE, OTHER_ERROR);
      case "ISREF" -> call.term(0).field() == null ? Literal.FALSE : Literal.TRUE;
      case "ISEVEN" -> new Term(call.numeric(1, x -> (long) x[0] % 2 == 0 ? 1 : 0)).logical();
      case "ISODD" -> new Term(call.numeric(1, x -> (long) x[0] % 2 == 0 ? 0 : 1)).logical();
      case "COUNT" -> count(call, Cells.NUMERIC);
      case "COUNTA" ->
          count(call, Cells.NUMERIC, Cells.TEXT, Cells.LOGICAL, NOT_AVAILABLE, OTHER_ERROR);
      case "COUNTBLANK" ->
          new Term(Comparison.EQUAL.of(Strings.length(call.text(0)), Literal.of(0))).number();
      case "N" -> {
        ValueType type = call.term(0).value().type();
        yield Calls.seeingNulls(
            "n",
            NUMBER,
            () ->
                (arguments, row, out) ->
                    out.addDouble(
                        Cells.kind(type, arguments[0], row) == Cells.TEXT
                            ? 0
                            : Cells.number(type, arguments[0], row)),
            call.term(0).value());
      }
      case "T" -> {
        ValueType type = call.term(0).value().type();
        yield Calls.seeingNulls(
            "t",
            STRING,
            () ->
                (arguments, row, out) ->
                    STRING.write(
                        Cells.kind(type, arguments[0], row) == Cells.TEXT
                            ? Cells.text(type, arguments[0], row)
                            : "",
                        out),
            call.term(0).value());
      }
      default -> null;
    };
  }

  /** Blanks and fields of text are passed over, but something must remain. */
  private static Expression all(FunctionCall call, boolean neutral) {
    return Calls.seeingNulls(
        call.label(),
        BOOLEAN,
        () ->
            (arguments, row, out) -> {
              boolean seen = false;
              boolean decided = false;
              for (Vector argument : arguments) {
                seen |= !argument.isNull(row);
                decided |= !argument.isNull(row) && argument.isTrue(row) != neutral;
              }
              ExcelError.VALUE.unless(seen);
              out.addBoolean(decided != neutral);
            },
        call.rest(0).stream()
            .filter(term -> term.field() == null || term.value().type() != STRING)
            .map(Term::logical)
            .toArray(Expression[]::new));
  }

  private static Expression firstTrue(FunctionCall call) {
    int pairs = (call.rest(0).size() + 1) / 2;
    return select(
        call,
        IntStream.range(0, pairs).mapToObj(pair -> call.term(2 * pair).logical()).toList(),
        IntStream.range(0, pairs).mapToObj(pair -> call.term(2 * pair + 1)).toList(),
        (arguments, caught, row) -> {
          for (int pair = 0; pair < pairs; pair++) {
            caught.rethrow(pair, row);
            if (arguments[pair].isTrue(row)) {
              return pairs + pair;
            }
          }
          throw ExcelError.NOT_AVAILABLE.failure();
        });
  }

  private static Expression firstEqual(FunctionCall call) {
    int pairs = Math.max(1, (call.count() - 1) / 2);
    List<Expression> tested =
        IntStream.rangeClosed(0, pairs)
            .mapToObj(pair -> call.term(Math.max(0, 2 * pair - 1)).value())
            .toList();
    ValueType[] types = tested.stream().map(Expression::type).toArray(ValueType[]::new);
    List<Term> results =
        new ArrayList<>(
            IntStream.rangeClosed(1, pairs).mapToObj(pair -> call.term(2 * pair)).toList());
    results.add(call.term(2 * pairs + 1, new Term(ExcelError.NOT_AVAILABLE.always())));
    return select(
        call,
        tested,
        results,
        (arguments, caught, row) -> {
          caught.rethrow(0, row);
          for (int pair = 1; pair <= pairs; pair++) {
            caught.rethrow(pair, row);
            if (Cells.compare(types[0], arguments[0], types[pair], arguments[pair], row) == 0) {
              return pairs + pair;
            }
          }
          return arguments.length - 1;
        });
  }

  /** The selector gets the tests and then the results. */
  private static Expression select(
      FunctionCall call, List<Expression> tests, List<Term> results, Selector selector) {
    List<Expression> values = Cells.alike(results.stream().map(Term::value).toList());
    return Catching.call(
        call.label(),
        values.get(0).type(),
        (arguments, caught, row, out) -> {
          int place = selector.choose(arguments, caught, row);
          caught.rethrow(place, row);
          out.add(arguments[place], row);
        },
        Stream.concat(tests.stream(), values.stream()).toList());
  }

  private static Expression is(FunctionCall call, int... kinds) {
    Term term = call.term(0);
    // The kind of an Integer does not depend on whether a double can hold it.
    Expression value =
        term.field() != null && term.field().type() == INTEGER
            ? Calls.strict(
                "present", NUMBER, () -> (arguments, row, out) -> out.addDouble(1), term.field())
            : term.value();
    ValueType type = value.type();
    int wanted = IntStream.of(kinds).map(kind -> 1 << kind).sum();
    return Catching.call(
        call.label(),
        BOOLEAN,
        (arguments, caught, row, out) -> {
          ExcelError error = caught.error(0, row);
          int kind =
              error == null
                  ? Cells.kind(type, arguments[0], row)
                  : error == ExcelError.NOT_AVAILABLE ? NOT_AVAILABLE : OTHER_ERROR;
          out.addBoolean((wanted & 1 << kind) != 0);
        },
        List.of(value));
  }

  private static Expression count(FunctionCall call, int... kinds) {
    return Numeric.ofList(
        call.label(),
        MathFunctions::sum,
        call.rest(0).stream()
            .map(term ->
                new Term(is(new FunctionCall("counts", List.of(term), call.scope()), kinds))
                    .number())
            .toList());
  }
}
