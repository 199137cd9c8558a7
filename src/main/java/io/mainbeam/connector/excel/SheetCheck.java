package io.mainbeam.connector.excel;

import static io.mainbeam.error.ErrorCode.BAD_FILE;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.connector.file.FileRows;
import io.mainbeam.connector.file.RowBuffer;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.aggregate.Pick;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Rows;
import java.util.List;

/**
 * Fails a run in which no workbook has any of the named sheets. Workers open the workbooks, so each
 * reports in a marker row, which has no row number.
 */
final class SheetCheck {
  private SheetCheck() {}

  /** Adds a file's marker. Its {@code problem} is empty if the file has a named sheet. */
  static void addMarker(ExcelFormat format, String problem, RowBuffer out) {
    for (int column : out.wanted()) {
      if (column == format.cells().size()) {
        STRING.write(problem, out.column(column));
      } else {
        out.column(column).addNull();
      }
    }
    out.endRow();
  }

  /** Plans the check, and removes the markers from the rows. */
  static void apply(BindContext context, FileRows rows, ExcelFormat format) {
    Column problem = rows.cells().get(format.cells().size());
    Expression isMarker = Nulls.isNull(rows.cells().get(format.cells().size() + 1));
    Column leastProblem = context.newColumn("problem", STRING);
    PlanNode least =
        new PlanNode.Aggregate(
            context.newLabel(),
            context.filter(rows.rows(), isMarker).node(),
            List.of(),
            List.of(
                new PlanNode.Reduction(
                    new Pick(false, List.of(STRING)), List.of(problem), List.of(leastProblem))),
            false);
    String sheetNames =
        MainBeamException.quoteAll(
            format.sheets().stream().map(sheet -> sheet.name().pattern()).toList());
    context.run(
        context.filter(
            new Rows(least, List.of(), leastProblem), requireNoProblem(leastProblem, sheetNames)));
    rows.keep(Logic.not(isMarker));
  }

  private static Expression requireNoProblem(Column problem, String sheetNames) {
    return Calls.boxed(
        "has_sheet",
        BOOLEAN,
        values -> {
          if (!values[0].equals("")) {
            throw new MainBeamException(
                    BAD_FILE,
                    "no workbook has any of the sheets %s: %s".formatted(sheetNames, values[0]))
                .withFix("correct the sheet's name in the transform or in the workbook");
          }
          return false;
        },
        problem);
  }
}
