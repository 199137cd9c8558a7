package io.mainbeam.transform.random;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.random.Draws;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;
import java.util.Locale;

/** Hop's "Fake data": adds made-up names, addresses and much else, from the Datafaker library. */
@Summary(
    name = "Fake data",
    note = "A retried task makes the same values, except for dates counted from the present.")
record Fake(String locale, @JsonProperty("fields/field") List<Line> fields) implements Transform {
  record Line(
      String name,
      String type,
      String topic,
      @JsonProperty("arguments/argument") List<FakeGenerator.Argument> arguments) {}

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    String tag = context.variables().resolveFully(locale).replace('_', '-');
    Locale language = tag.isEmpty() ? Locale.ENGLISH : Locale.forLanguageTag(tag);
    Projection row = new Projection(context, input);
    for (Line line : fields) {
      if (!(line.name() + line.type() + line.topic()).isEmpty()) {
        List<FakeGenerator.Argument> arguments =
            line.arguments().stream()
                .map(argument ->
                    new FakeGenerator.Argument(
                        argument.type(), context.variables().resolve(argument.value())))
                .toList();
        Expression value =
            Require.about(
                "the field",
                line.name(),
                () ->
                    FakeGenerator.named(line.type(), line.topic(), arguments)
                        .of(
                            Draws.bits(input.rank()),
                            language,
                            context.conventions().zone().toZoneId()));
        row.add(
            Require.name("a field", line.name()),
            new Operand(value, context.conventions().format(value.type())));
      }
    }
    return row.toRows();
  }
}
