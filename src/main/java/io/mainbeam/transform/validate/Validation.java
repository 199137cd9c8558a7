package io.mainbeam.transform.validate;

import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.TypedText;
import io.mainbeam.expr.function.Collations;
import io.mainbeam.expr.function.Strings;
import io.mainbeam.expr.predicate.Choices;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.expr.predicate.TextTests;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Require;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rules of a Data validator for one field. */
record Validation(
    @JsonProperty("name") String field,
    @JsonProperty("null_allowed") boolean allowsNull,
    @JsonProperty("only_null_allowed") boolean onlyNull,
    @JsonProperty("only_numeric_allowed") boolean onlyDigits,
    @JsonProperty("data_type") String typeName,
    @JsonProperty("data_type_verified") boolean checksType,
    @JsonProperty("conversion_mask") String mask,
    @JsonProperty("decimal_symbol") String decimal,
    @JsonProperty("grouping_symbol") String grouping,
    @JsonProperty("min_length") String shortest,
    @JsonProperty("max_length") String longest,
    @JsonProperty("min_value") String least,
    @JsonProperty("max_value") String greatest,
    @JsonProperty("start_string") String start,
    @JsonProperty("end_string") String end,
    @JsonProperty("start_string_not_allowed") String wrongStart,
    @JsonProperty("end_string_not_allowed") String wrongEnd,
    @JsonProperty("regular_expression") String regex,
    @JsonProperty("regular_expression_not_allowed") String wrongRegex,
    @JsonProperty("allowed_value/value") List<String> allowed,
    @JsonProperty("is_sourcing_values") boolean hasSource,
    @JsonProperty("sourcing_transform") String sourceTransform,
    @JsonProperty("sourcing_field") String sourceField,
    @JsonProperty("error_code") String code,
    @JsonProperty("error_description") String description) {
  record Rule(Expression isBroken, Reports.Report report) {}

  /** Hop compares in the field's type, except for an Integer against a Number. */
  static ValueType comparedAs(ValueType field, ValueType other) {
    return field == INTEGER && other == NUMBER ? NUMBER : field;
  }

  /**
   * The rules in the order that Hop tests them. {@code isListed} is given if the allowed values
   * come from a transform.
   */
  List<Rule> rules(BindContext context, Field subject, @Nullable Expression isListed) {
    return new Builder(this, context, subject).build(isListed);
  }

  private static final class Builder {
    private final Validation settings;
    private final BindContext context;
    private final Field subject;
    private final ValueType type;
    private final Expression isPresent;
    private final List<Rule> rules = new ArrayList<>();

    Builder(Validation settings, BindContext context, Field subject) {
      this.settings = settings;
      this.context = context;
      this.subject = subject;
      type = requireNonNullElse(ValueType.named(settings.typeName), subject.type());
      isPresent = Logic.not(Nulls.isNull(subject.operand().comparable()));
    }

    List<Rule> build(@Nullable Expression isListed) {
      if (!settings.allowsNull) {
        add("KVD001", "is null", Logic.not(isPresent));
      }
      if (settings.onlyNull) {
        add("KVD015", "is not null", isPresent);
      }
      if (settings.checksType && type != subject.type()) {
        add("KVD004", "is of type %s, not %s".formatted(subject.type(), type), Literal.TRUE);
      }
      onValue(
          "KVD003", "is shorter than", settings.shortest, limit -> length(Comparison.LESS, limit));
      onValue(
          "KVD002", "is longer than", settings.longest, limit -> length(Comparison.GREATER, limit));
      onValue(
          "KVD005",
          "is less than",
          settings.least,
          limit -> Comparison.LESS.of(subject.operand(), constant(limit)));
      onValue(
          "KVD006",
          "is greater than",
          settings.greatest,
          limit -> Comparison.GREATER.of(subject.operand(), constant(limit)));
      if (isListed != null || !settings.allowed.isEmpty()) {
        add(
            "KVD007",
            "is not an allowed value",
            Logic.and(isPresent, Logic.not(isListed == null ? isAllowed() : isListed)));
      }
      if (settings.onlyDigits && !subject.type().isNumeric()) {
        add(
            "KVD008",
            "has more than digits",
            Logic.and(isPresent, Logic.not(TextTests.matches(text(), Literal.of("[0-9]*")))));
      }
      onValue(
          "KVD009",
          "does not start with",
          settings.start,
          part -> Logic.not(TextTests.startsWith(text(), Literal.of(part))));
      onValue(
          "KVD010",
          "does not end with",
          settings.end,
          part -> Logic.not(TextTests.endsWith(text(), Literal.of(part))));
      onValue(
          "KVD011",
          "starts with",
          settings.wrongStart,
          part -> TextTests.startsWith(text(), Literal.of(part)));
      onValue(
          "KVD012",
          "ends with",
          settings.wrongEnd,
          part -> TextTests.endsWith(text(), Literal.of(part)));
      onValue(
          "KVD013",
          "does not match",
          settings.regex,
          pattern -> Logic.not(TextTests.matches(text(), Literal.of(pattern))));
      onValue(
          "KVD014",
          "matches",
          settings.wrongRegex,
          pattern -> TextTests.matches(text(), Literal.of(pattern)));
      return rules;
    }

    /** Adds a rule that null cannot break, if its setting is filled in. */
    private void onValue(
        String usualCode, String fault, String setting, Function<String, Expression> isBroken) {
      String value = context.variables().resolve(setting);
      if (!value.isEmpty()) {
        add(
            usualCode,
            fault + " " + MainBeamException.quote(value),
            Logic.and(isPresent, isBroken.apply(value)));
      }
    }

    private void add(String usualCode, String fault, Expression isBroken) {
      Variables variables = context.variables();
      rules.add(
          new Rule(
              isBroken,
              new Reports.Report(
                  settings.field,
                  settings.code.isEmpty() ? usualCode : variables.resolve(settings.code),
                  fault,
                  variables.resolve(settings.description))));
    }

    private Expression length(Comparison comparison, String limit) {
      long count = Require.whole(context, "a length", limit, -1);
      return count < 0 ? Literal.FALSE : comparison.of(Strings.length(text()), Literal.of(count));
    }

    private Expression isAllowed() {
      ValueType compared = comparedAs(subject.type(), type);
      List<Literal> values =
          settings.allowed.stream()
              .map(value -> constant(context.variables().resolve(value)).as(compared))
              .map(value -> Literal.evaluate(Collations.collate(subject.operand().with(value))))
              .toList();
      Expression key = Collations.collate(subject.operand().with(subject.operand().as(compared)));
      return new Choices(key.type(), values).include(key);
    }

    private Operand constant(String text) {
      Variables variables = context.variables();
      Format format =
          context
              .conventions()
              .format(type)
              .withMask(variables.resolve(settings.mask))
              .withSymbols(
                  variables.resolve(settings.decimal), variables.resolve(settings.grouping), "");
      return new Operand(TypedText.formatted(text, type, format), format);
    }

    private Expression text() {
      return subject.operand().as(STRING);
    }
  }
}
