package io.mainbeam.transform.validate;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rejection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * Hop's "Data validator": passes the rows that break no rule. Any other takes the error hop, or
 * fails the job.
 */
@Summary(
    name = "Data validator",
    note =
        "Allowed values from another transform may be larger than the heap. The default"
            + " descriptions are not in Hop's words.")
record Validator(
    @JsonProperty("validator_field") List<Validation> validations,
    @JsonProperty("validate_all") boolean reportsAll,
    @JsonProperty("concat_errors") boolean joinsReports,
    @JsonProperty("concat_separator") String separator,
    @JsonProperty("suppress_log_failed_data") boolean hidesValues)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    validations.stream()
        .filter(Validation::hasSource)
        .forEach(validation -> context.input(validation.sourceTransform()));
    Rows rows = context.input();
    List<Validation.Rule> rules = new ArrayList<>();
    for (Validation validation : validations) {
      Field field = rows.field(validation.field());
      Expression isListed = null;
      if (validation.hasSource()) {
        Membership membership =
            Membership.of(
                context,
                rows,
                field,
                context.input(validation.sourceTransform()),
                validation.sourceField());
        rows = membership.rows();
        isListed = membership.isMember();
      }
      try {
        rules.addAll(validation.rules(context, field, isListed));
      } catch (MainBeamException e) {
        throw e.within("the validation of " + MainBeamException.quote(field.name()));
      }
    }
    Projection tested = new Projection(context, rows);
    List<Expression> broken =
        rules.stream()
            .<Expression>map(rule -> tested.compute(rule.report().field(), rule.isBroken()))
            .toList();
    Column isBad =
        tested.compute(
            "invalid",
            Calls.strict(
                "any",
                BOOLEAN,
                () ->
                    (flags, row, out) -> {
                      long any = 0;
                      for (Vector flag : flags) {
                        any |= flag.getLong(row);
                      }
                      out.addLong(any);
                    },
                broken.toArray(Expression[]::new)));
    Rows all = tested.toRows();
    report(context, context.filter(all, isBad), rules, broken);
    return context.filter(all, Logic.not(isBad));
  }

  private void report(
      BindContext context, Rows bad, List<Validation.Rule> rules, List<Expression> broken) {
    List<Expression> arguments = new ArrayList<>(broken);
    rules.forEach(rule ->
        arguments.add(
            hidesValues
                ? Literal.nullOf(STRING)
                : bad.field(rule.report().field()).operand().as(STRING)));
    List<Column> columns =
        List.of(
            context.newColumn("errors", INTEGER),
            context.newColumn("description", STRING),
            context.newColumn("fields", STRING),
            context.newColumn("code", STRING));
    Reports.Mode mode =
        !context.hasErrorHop()
            ? Reports.Mode.FAIL
            : !reportsAll
                ? Reports.Mode.FIRST
                : joinsReports ? Reports.Mode.JOINED : Reports.Mode.EACH;
    Rows reported =
        Expanded.of(
                context,
                bad,
                new Reports(rules.stream().map(Validation.Rule::report).toList(), mode, separator),
                arguments,
                columns)
            .rows();
    if (context.hasErrorHop()) {
      context.reject(
          reported, new Rejection(columns.get(0), columns.get(1), columns.get(2), columns.get(3)));
    } else {
      context.run(reported);
    }
  }
}
