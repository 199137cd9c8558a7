package io.mainbeam.transform.replace;

import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.TypedText;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;

/**
 * Hop's "Number range": the labels of all ranges that hold a number, from their lower bound up to
 * their upper one.
 */
@Summary(name = "Number range")
record NumberRange(
    @JsonProperty("inputField") String source,
    @JsonProperty("outputField") String target,
    @JsonProperty("fallBackValue") String fallback,
    @JsonProperty("rules/rule") List<Rule> rules)
    implements Transform {
  private static final int LABEL_LENGTH = 255;

  record Rule(
      @JsonProperty("lower_bound") String lower,
      @JsonProperty("upper_bound") String upper,
      @JsonProperty("value") String label) {}

  @Override
  public boolean reportsErrorField() {
    return false;
  }

  @Override
  public Outputs bind(BindContext context) {
    Projection row = new Projection(context, context.input());
    List<Rule> labelled = rules.stream().filter(rule -> !rule.label().isEmpty()).toList();
    double[] lower =
        labelled.stream()
            .mapToDouble(rule -> bound(rule.lower(), Double.NEGATIVE_INFINITY, context))
            .toArray();
    double[] upper =
        labelled.stream()
            .mapToDouble(rule -> bound(rule.upper(), Double.POSITIVE_INFINITY, context))
            .toArray();
    byte[][] labels =
        labelled.stream().map(rule -> rule.label().getBytes(UTF_8)).toArray(byte[][]::new);

    String otherwise = fallback.isEmpty() ? null : fallback;
    Expression label =
        Calls.seeingNulls(
            "range",
            STRING,
            () ->
                (arguments, index, out) -> {
                  double number =
                      arguments[0].isNull(index) ? Double.NaN : arguments[0].getDouble(index);
                  boolean found = false;
                  for (int rule = 0; rule < labels.length; rule++) {
                    if (number >= lower[rule] && number < upper[rule]) {
                      if (found) {
                        out.bytes().put(',');
                      }
                      out.bytes().put(labels[rule]);
                      found = true;
                    }
                  }
                  if (found) {
                    out.endBytes();
                  } else {
                    STRING.write(otherwise, out);
                  }
                },
            row.field(source).operand().as(NUMBER));
    row.add(
        Require.name("the output field", target),
        new Operand(label, context.conventions().format(STRING).withSize(LABEL_LENGTH, -1)));
    return row.toRows();
  }

  private static double bound(String text, double open, BindContext context) {
    return Require.about(
                    "the bound",
                    text,
                    () ->
                        TypedText.plain(
                            context.variables().resolveFully(text), NUMBER, context.conventions()))
                .value()
            instanceof Double number
        ? number
        : open;
  }
}
