package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Call;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.transform.BindContext;
import io.mainbeam.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The "Ignore errors" settings of Hop's readers, under which a cell that cannot be read is null.
 */
public record IgnoredErrors(
    @JsonProperty("error_ignored") boolean isOn,
    @JsonProperty("error_line_skipped") boolean skipsLines,
    @JsonProperty("error_count_field") String countField,
    @JsonProperty("error_fields_field") String fieldsField,
    @JsonProperty("error_text_field") String textField,
    @JsonProperty("error_line_files_destination_directory") String errorFolder,
    @JsonProperty("line_number_files_destination_directory") String lineFolder) {
  /** Refuses the files in which Hop lists what it has ignored. */
  public void refuseSideFiles() {
    if (isOn && !(errorFolder + lineFolder).isEmpty()) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "the folders for error files and failing line numbers are not supported")
          .withFix("clear them");
    }
  }

  /**
   * Adds a field for each value, with nulls repeated where set, and then the error fields.
   *
   * @param recordError an error of the whole record, or null; it is listed under the last field
   */
  public void addFields(
      BindContext context,
      FileRows rows,
      List<FileField> fields,
      List<String> names,
      List<Operand> values,
      @Nullable Expression recordError) {
    if (!isOn) {
      rows.project(row -> row.addAll(names, values));
      rows.repeat(fields);
      return;
    }
    refuseSideFiles();
    List<Expression> failures = new ArrayList<>();
    rows.project(row -> {
      for (int place = 0; place < names.size(); place++) {
        Operand value = values.get(place);
        failures.add(row.compute("failure", failureOf(value.expression())));
        row.add(names.get(place), value.with(orNull(value.expression())));
      }
    });
    if (recordError != null) {
      failures.add(Nulls.coalesce(recordError, failures.remove(failures.size() - 1)));
    }
    Expression[] arguments = failures.toArray(Expression[]::new);
    Expression count = count(arguments);
    if (skipsLines) {
      rows.keep(Comparison.EQUAL.of(count, Literal.of(0)));
    }
    rows.repeat(fields);
    rows.project(row -> {
      if (!countField.isEmpty()) {
        row.add(countField, FileRows.count(context, count));
      }
      ExtraFields.add(context, row, fieldsField, list(names, false, arguments), -1);
      ExtraFields.add(context, row, textField, list(names, true, arguments), -1);
    });
  }

  private static Expression orNull(Expression value) {
    if (!(value instanceof Call call)) {
      return value;
    }
    return new Call(
        call.name() + "_or_null",
        call.type(),
        () -> {
          Call.Kernel kernel = call.function().create();
          return (arguments, size, failures) -> kernel.apply(arguments, size, (row, cause) -> {});
        },
        call.arguments());
  }

  /** Why the last step of a value fails, or null. */
  private static Expression failureOf(Expression value) {
    if (!(value instanceof Call call)) {
      return Literal.nullOf(STRING);
    }
    return new Call(
        "failure_of_" + call.name(),
        STRING,
        () -> {
          Call.Kernel kernel = call.function().create();
          return (arguments, size, failures) -> {
            @Nullable String[] problems = new String[size];
            kernel.apply(arguments, size, (row, cause) -> problems[row] = cause.problem());
            return STRING.vectorOf(Arrays.asList(problems));
          };
        },
        call.arguments());
  }

  private static Expression count(Expression[] failures) {
    return Calls.seeingNulls(
        "count_errors",
        INTEGER,
        () ->
            (arguments, row, out) -> {
              int count = 0;
              for (Vector failure : arguments) {
                count += failure.isNull(row) ? 0 : 1;
              }
              out.addLong(count);
            },
        failures);
  }

  /** The names of the fields that failed, between tabs, or with their problems, one to a line. */
  private static Expression list(List<String> names, boolean withProblems, Expression[] failures) {
    return Calls.seeingNulls(
        "list_errors",
        STRING,
        () ->
            (arguments, row, out) -> {
              StringJoiner list = new StringJoiner(withProblems ? "\n" : "\t");
              for (int place = 0; place < arguments.length; place++) {
                if (!arguments[place].isNull(row)) {
                  list.add(
                      withProblems
                          ? names.get(place) + ": " + arguments[place].getText(row)
                          : names.get(place));
                }
              }
              STRING.write(list.toString(), out);
            },
        failures);
  }
}
