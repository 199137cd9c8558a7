package io.mainbeam.expr.formula;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A function's name and arguments. Asking for an argument is what makes it required or allowed. */
final class FunctionCall {
  private final String name;
  private final List<Term> arguments;
  private final Formulas.Scope scope;
  private int allowed;

  FunctionCall(String name, List<Term> arguments, Formulas.Scope scope) {
    this.name = name;
    this.arguments = arguments;
    this.scope = scope;
  }

  Expression compile() {
    Expression value =
        Stream.<Function<FunctionCall, @Nullable Expression>>of(
                LogicFunctions::compile,
                MathFunctions::compile,
                TextFunctions::compile,
                DateFunctions::compile)
            .map(table -> table.apply(this))
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(() ->
                new MainBeamException(
                        NOT_SUPPORTED,
                        "the function %s is not supported".formatted(MainBeamException.quote(name)))
                    .withFix(
                        "check its spelling, or compute the value with a Calculator or a"
                            + " script"));
    if (arguments.size() > allowed) {
      throw wrongCount("takes at most", allowed);
    }
    return value;
  }

  String name() {
    return name;
  }

  /** What a plan calls the function. */
  String label() {
    return name.toLowerCase(Locale.ROOT);
  }

  Formulas.Scope scope() {
    return scope;
  }

  int count() {
    return arguments.size();
  }

  Term term(int place) {
    if (place >= arguments.size()) {
      throw wrongCount("needs at least", place + 1);
    }
    return term(place, Term.BLANK);
  }

  Term term(int place, Term otherwise) {
    allowed = Math.max(allowed, place + 1);
    return place < arguments.size() ? arguments.get(place) : otherwise;
  }

  /** The arguments from a place on, of which there must be one. */
  List<Term> rest(int from) {
    return IntStream.range(from, Math.max(from + 1, arguments.size()))
        .mapToObj(this::term)
        .toList();
  }

  Expression number(int place) {
    return term(place).number();
  }

  Expression number(int place, double otherwise) {
    return term(place, Term.of(otherwise)).number();
  }

  Expression text(int place) {
    return term(place).text();
  }

  /** A function of the first arguments as numbers, and of further ones that have defaults. */
  Expression numeric(int required, Numeric.OfNumbers function, double... defaults) {
    return Numeric.call(
        label(),
        function,
        IntStream.range(0, required + defaults.length)
            .mapToObj(place ->
                place < required ? number(place) : number(place, defaults[place - required]))
            .toArray(Expression[]::new));
  }

  private MainBeamException wrongCount(String how, int limit) {
    return new MainBeamException(
            BAD_SETTING,
            "%s %s %s %s, but has %s"
                .formatted(
                    name, how, limit, limit == 1 ? "argument" : "arguments", arguments.size()))
        .withFix("check its commas and brackets");
  }
}
