package io.mainbeam.transform.time;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.DATE;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.plan.Clock;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Clocks;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.time.Duration;
import java.time.Instant;

/**
 * Hop's "Beam timestamp": sets the time by which rows fall into windows, or reads it into a field.
 */
@Summary(
    name = "Beam timestamp",
    note = "On a stream, a field's time may be at most two hours before the message's own.")
record BeamTimestamp(
    @JsonProperty("field_name") String fieldName, @JsonProperty("read_timestamp") boolean reads)
    implements Transform {
  private static final long MOST_DELAY_MILLIS = Duration.ofHours(2).toMillis();

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Projection row = new Projection(context, input);
    String name = context.variables().resolve(fieldName);
    if (reads) {
      row.add(
          name,
          new Operand(row.copy(name, Clocks.time(input)), context.conventions().format(DATE)));
    } else if (name.isEmpty()) {
      row.setClock(
          Clock.TIME,
          Calls.strict(
              Clock.CURRENT_TIME_CALL,
              DATE,
              () -> (values, index, out) -> out.addLong(System.currentTimeMillis())));
    } else {
      Expression arrival = input.node().isUnbounded() ? Clocks.time(input) : Literal.nullOf(DATE);
      row.setClock(
          Clock.TIME,
          row.copy(
              name,
              Calls.seeingNulls(
                  Clock.FIELD_TIME_CALL,
                  DATE,
                  () -> BeamTimestamp::check,
                  input.field(name).operand().as(DATE),
                  arrival)));
    }
    return row.toRows();
  }

  /** The source says when a window closes, so a row far behind it could only be dropped. */
  private static void check(Vector[] times, int row, VectorBuilder out) {
    if (times[0].isNull(row)) {
      throw new MainBeamException(BAD_VALUE, "a timestamp cannot be null")
          .withFix("filter such rows out, or give them an error hop");
    }
    long time = times[0].getLong(row);
    if (!times[1].isNull(row) && time < times[1].getLong(row) - MOST_DELAY_MILLIS) {
      throw new MainBeamException(
              BAD_VALUE,
              "%s is over two hours before the message's own time, %s, by which windows close"
                  .formatted(
                      Instant.ofEpochMilli(time), Instant.ofEpochMilli(times[1].getLong(row))))
          .withFix(
              "send each message with its event's time and read with \"use create time\", or give"
                  + " such rows an error hop");
    }
    out.addLong(time);
  }
}
