package io.mainbeam.transform.row;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.TypedText;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.expr.predicate.LogicChain;
import io.mainbeam.expr.predicate.LogicChain.Operator;
import io.mainbeam.expr.predicate.LogicChain.Term;
import io.mainbeam.expr.predicate.TextTests;
import io.mainbeam.hop.Settings;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hop's condition: one test of a field, or a list of conditions that is read left to right. */
public record Condition(
    boolean negated,
    String operator,
    @JsonProperty("leftvalue") String left,
    String function,
    @JsonProperty("rightvalue") String right,
    @JsonProperty("value") @Nullable Value constant,
    @JsonProperty("conditions/condition") List<Condition> children) {

  /** The right side, when it is not a field. */
  public record Value(
      String type,
      String text,
      int length,
      int precision,
      @JsonProperty("isnull") boolean isNull,
      String mask) {
    private static final String SAVED_DATE_MASK = "yyyy/MM/dd HH:mm:ss.SSS";

    Operand bind(BindContext context) {
      ValueType valueType = requireNonNullElse(ValueType.named(type), STRING);
      Format format =
          context
              .conventions()
              .format(valueType)
              .withSymbols("", "", "")
              .withMask(mask)
              .withSize(length, precision);
      String resolved = isNull ? "" : context.variables().resolve(text);
      // Without a mask, Hop saves a number that has a length behind a blank for its sign.
      boolean padded = valueType.isNumeric() && mask.isEmpty();
      return new Operand(
          parseText(padded ? resolved.strip() : resolved, valueType, format), format);
    }

    /** Older versions of Hop saved a date in the default mask, next to the user's mask. */
    private static Literal parseText(String text, ValueType type, Format format) {
      try {
        return TypedText.formatted(text, type, format);
      } catch (MainBeamException maskError) {
        if (type.isTemporal()) {
          for (String fallback :
              List.of(SAVED_DATE_MASK, format.conventions().format(type).mask())) {
            try {
              return TypedText.formatted(text, type, format.withMask(fallback));
            } catch (MainBeamException fallbackError) {
              maskError.addSuppressed(fallbackError);
            }
          }
        }
        throw maskError;
      }
    }
  }

  /** Builds a function's test; one that needs no right side does not ask for it. */
  private interface Check {
    Expression bind(Operand left, Supplier<Operand> right);
  }

  private static final Map<String, Function<Expression, Term>> OPERATORS =
      Map.of(
          "AND", test -> new Term(Operator.AND, test),
          "OR", test -> new Term(Operator.OR, test),
          "XOR", test -> new Term(Operator.XOR, test),
          "AND NOT", test -> new Term(Operator.AND, Logic.not(test)),
          "OR NOT", test -> new Term(Operator.OR, Logic.not(test)));

  private static final Map<String, Check> FUNCTIONS =
      Map.ofEntries(
          Map.entry("=", comparing(Comparison.EQUAL)),
          Map.entry("<>", comparing(Comparison.NOT_EQUAL)),
          Map.entry(">", comparing(Comparison.GREATER)),
          Map.entry(">=", comparing(Comparison.AT_LEAST)),
          // Null sorts first, yet Hop holds that it is not less than anything.
          Map.entry("<", unlessNull(comparing(Comparison.LESS))),
          Map.entry("<=", unlessNull(comparing(Comparison.AT_MOST))),
          Map.entry("IS NULL", (left, right) -> Nulls.isNull(left.comparable())),
          Map.entry("IS NOT NULL", (left, right) -> isPresent(left)),
          Map.entry(
              "IN LIST",
              (left, right) -> TextTests.inList(TextTests.textOf(left), right.get().as(STRING))),
          Map.entry("REGEXP", unlessNull(onText(TextTests::matches))),
          Map.entry("LIKE", unlessNull(onText(TextTests::like))),
          Map.entry("CONTAINS", onText(TextTests::contains)),
          Map.entry("STARTS WITH", onText(TextTests::startsWith)),
          Map.entry(
              "ENDS WITH",
              onText((text, suffix) -> TextTests.endsWith(Nulls.ifEmpty(text), suffix))));

  /** A Boolean that is never null. {@code fields} finds a field by its name. */
  public Expression bind(BindContext context, Function<String, Field> fields) {
    Expression test;
    if (!children.isEmpty()) {
      Expression first = children.get(0).bind(context, fields);
      List<Term> terms = new ArrayList<>();
      for (Condition child : children.subList(1, children.size())) {
        terms.add(
            Settings.choose("the operator between two conditions", child.operator, OPERATORS)
                .apply(child.bind(context, fields)));
      }
      test = LogicChain.joinTerms(first, terms);
    } else if (function.equalsIgnoreCase("TRUE")) {
      test = Literal.TRUE;
    } else if (left.isEmpty()) {
      // Hop passes no row through an empty test, negated or not.
      return Literal.FALSE;
    } else {
      test =
          Settings.choose("a condition's function", function.isEmpty() ? "=" : function, FUNCTIONS)
              .bind(fields.apply(left).operand(), () -> rightSide(context, fields));
    }
    return negated ? Logic.not(test) : test;
  }

  /** Whether the dialog's condition was left blank. */
  public boolean isEmpty() {
    return children.isEmpty() && left.isEmpty();
  }

  private Operand rightSide(BindContext context, Function<String, Field> fields) {
    if (!right.isEmpty()) {
      return fields.apply(right).operand();
    }
    if (constant == null) {
      throw new MainBeamException(
              BAD_SETTING,
              "the condition on %s has nothing to compare with"
                  .formatted(MainBeamException.quote(left)))
          .withFix("give it a field or a value, or use IS NULL");
    }
    return constant.bind(context);
  }

  private static Check comparing(Comparison comparison) {
    return (left, right) -> comparison.of(left, right.get());
  }

  private static Check onText(BinaryOperator<Expression> test) {
    return (left, right) -> test.apply(TextTests.textOf(left), TextTests.textOf(right.get()));
  }

  private static Check unlessNull(Check check) {
    return (left, right) -> Logic.and(isPresent(left), check.bind(left, right));
  }

  private static Expression isPresent(Operand value) {
    return Logic.not(Nulls.isNull(value.comparable()));
  }
}
