package io.mainbeam.transform.order;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.INTEGER;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.function.Arithmetic;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Runs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.math.BigInteger;
import java.util.List;

/** Hop's "Add sequence": numbers the rows, and starts again after the maximum. */
@Summary(
    name = "Add sequence",
    note = "A database sequence, and a named counter that two transforms share, are refused.")
record Sequence(
    @JsonProperty("valuename") String name,
    @JsonProperty("use_database") boolean usesDatabase,
    @JsonProperty("counter_name") String counter,
    @JsonProperty("start_at") String start,
    @JsonProperty("increment_by") String increment,
    @JsonProperty("max_value") String maximum)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    Runs runs = new Runs(context, context.input(), List.of());
    refuseSharedValues(context);
    long first = Require.whole(context, "the start", start, 1);
    long step = Require.whole(context, "the increment", increment, 1);
    long limit = Require.whole(context, "the maximum", maximum, first);
    Expression steps = Numbering.rowsBefore(runs);
    // Hop heeds the maximum only if the counter moves towards it, which may be downwards.
    if (step != 0 && Long.signum(step) == Long.compare(limit, first)) {
      BigInteger period =
          BigInteger.valueOf(limit)
              .subtract(BigInteger.valueOf(first))
              .divide(BigInteger.valueOf(step))
              .add(BigInteger.ONE)
              .min(BigInteger.valueOf(Long.MAX_VALUE));
      steps = Arithmetic.remainder(steps, Literal.of(period.longValue()));
    }
    Projection row = new Projection(context, runs.toRows());
    row.add(
        Require.name("the value", name),
        new Operand(Numbering.advance(first, step, steps), context.conventions().format(INTEGER)));
    return row.toRows();
  }

  private void refuseSharedValues(BindContext context) {
    if (usesDatabase) {
      throw new MainBeamException(
              NOT_SUPPORTED, "a database sequence (use_database) is not supported")
          .withFix("use a counter, or let the table's own default number the rows");
    }
    String own = context.variables().resolve(counter);
    if (!own.isEmpty()
        && context.peers(Sequence.class).stream()
            .anyMatch(other -> own.equals(context.variables().resolve(other.counter())))) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "sharing the counter %s with another transform is not supported"
                  .formatted(MainBeamException.quote(own)))
          .withFix("merge the rows and number them once, or give each counter a range of its own");
    }
  }
}
