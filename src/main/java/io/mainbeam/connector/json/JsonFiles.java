package io.mainbeam.connector.json;

import io.mainbeam.connector.file.Charsets;
import io.mainbeam.connector.file.NamedFileSink;
import io.mainbeam.connector.file.OutputNames;
import io.mainbeam.connector.file.OutputPaths;
import io.mainbeam.connector.file.Packing;
import io.mainbeam.connector.file.TextContent;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.hop.Settings;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The files of a JSON writer.
 *
 * @param stamp follows the name, before any number and the extension
 */
record JsonFiles(String name, String stamp, String extension, String encoding, boolean appends) {
  /** Whether a writer's operation gives a field, and whether it writes files. */
  record Operation(boolean givesValue, boolean writes) {
    static Operation named(String code) {
      return Settings.choose(
          "operation_type",
          code.isEmpty() ? "writetofile" : code,
          Map.of(
              "outputvalue",
              new Operation(true, false),
              "writetofile",
              new Operation(false, true),
              "both",
              new Operation(true, true)));
    }
  }

  /**
   * Writes a text for each row; the rows stand in their order.
   *
   * @param rowNumber from 1; it is read only if {@code rowsInFile} is above 0, which numbers the
   *     files
   */
  PlanNode.Write write(
      BindContext context,
      Rows rows,
      Expression text,
      TextContent.Frame frame,
      Expression rowNumber,
      long rowsInFile) {
    String ending = OutputNames.ending(context, extension);
    Projection row = new Projection(context, rows);
    List<Column> columns = new ArrayList<>(List.of(row.compute("json", text)));
    OutputPaths paths;
    if (rowsInFile > 0) {
      OutputNames.Series series =
          OutputNames.createSeries(OutputNames.path(context, name, stamp + "_"), ending);
      columns.add(row.compute("file", OutputNames.numbered(series, rowNumber, rowsInFile)));
      paths = new OutputPaths.Numbered(series, true);
    } else {
      paths = new OutputPaths.Single(OutputNames.path(context, name, stamp + ending));
    }
    TextContent content =
        new TextContent(
            () ->
                (cells, at, out) ->
                    out.put(cells[0].heap(), cells[0].start(at), cells[0].length(at)),
            frame,
            Charsets.chosen(context, encoding),
            Packing.NONE,
            "",
            appends,
            "");
    Sink sink = new NamedFileSink(context.files(), "json", paths, content);
    return new PlanNode.Write(
        context.newLabel(), row.toRows().node(), List.copyOf(columns), sink, true);
  }
}
