package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.INTEGER;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.running.RunningCount;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.value.Format;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives rejected rows their error fields, and holds them to the error hop's limits. */
record ErrorRoute(PipelineFile.ErrorHop hop, BindContext context) {
  private static final int COUNT_LENGTH = 3;

  Rows withErrorFields(Rows rejected, Rejection why) {
    Projection row = new Projection(context, rejected);
    if ((hop.countField() + hop.descriptionField() + hop.fieldsField() + hop.codeField())
        .isEmpty()) {
      add(row, "error_row", why.count());
      add(row, "error_description", why.description());
      add(row, "error_code", why.code());
    } else {
      add(row, hop.countField(), why.count());
      add(row, hop.descriptionField(), why.description());
      add(row, hop.fieldsField(), why.fields());
      add(row, hop.codeField(), why.code());
    }
    return row.toRows();
  }

  /**
   * Fails the job at the rejected row with which Hop would stop.
   *
   * @param others the rows that were read; with {@code areOnlyGood}, without the rejected ones
   */
  void enforceLimits(Rows rejected, Rows others, boolean areOnlyGood) {
    long most = limit("max_errors", hop.mostErrors());
    long mostPercent = limit("max_pct_errors", hop.mostPercent().replace("%", ""));
    long leastRows = limit("min_pct_rows", hop.leastRows());
    if (most <= 0 && mostPercent <= 0) {
      return;
    }
    Map<String, Rows> marked = new LinkedHashMap<>();
    if (mostPercent > 0) {
      marked.put("read", mark(others, 1, 0));
    }
    marked.put("rejected", mark(rejected, areOnlyGood ? 1 : 0, 1));
    Rows events = MergedInputs.merge(context, marked);
    Runs runs = new Runs(context, events, List.of());
    Column isRejected = events.field("rejected").column();
    Column read = runs.forward("read", INTEGER, new RunningCount(), events.field("read").column());
    Column bad = runs.forward("rejected", INTEGER, new RunningCount(), isRejected);
    context.run(
        context.filter(
            runs.toRows(),
            Calls.strict(
                "within_limits",
                BOOLEAN,
                () ->
                    (values, row, out) -> {
                      if (values[0].isTrue(row)) {
                        check(
                            values[1].getLong(row),
                            values[2].getLong(row),
                            most,
                            mostPercent,
                            leastRows);
                      }
                      out.addBoolean(false);
                    },
                isRejected,
                read,
                bad)));
  }

  private static void check(long read, long rejected, long most, long mostPercent, long leastRows) {
    String passed = null;
    if (most > 0 && rejected > most) {
      passed = "more than %s rows were rejected".formatted(most);
    } else if (mostPercent > 0 && read >= leastRows && 100 * rejected > mostPercent * read) {
      passed =
          "%s of the first %s rows were rejected, over %s%%".formatted(rejected, read, mostPercent);
    }
    if (passed != null) {
      throw new MainBeamException(BAD_VALUE, passed + ", the limit of its error handling")
          .withFix(
              "mend the input, or raise the limit; --preview on the error hop's target shows the"
                  + " rows");
    }
  }

  private Rows mark(Rows rows, int read, int rejected) {
    Projection row = new Projection(context, rows);
    row.removeAll();
    row.add("read", new Operand(Literal.of(read), context.conventions().format(INTEGER)));
    row.add("rejected", new Operand(Literal.of(rejected), context.conventions().format(INTEGER)));
    return row.toRows();
  }

  private long limit(String setting, String text) {
    return Require.whole(context, "the error handling's " + setting, text, 0);
  }

  private void add(Projection row, String name, Expression value) {
    if (!name.isEmpty()) {
      Format format = context.conventions().format(value.type());
      row.add(
          context.variables().resolve(name),
          new Operand(value, value.type() == INTEGER ? format.withSize(COUNT_LENGTH, 0) : format));
    }
  }
}
