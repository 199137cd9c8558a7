package io.mainbeam.connector.json;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.file.ExtraFields;
import io.mainbeam.connector.file.OutputNames;
import io.mainbeam.connector.file.TextContent;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.function.Arithmetic;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Runs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hop's "JSON output": blocks of rows as documents, in a field or in files. */
@Summary(
    name = "JSON output",
    note = "A field with one row in each block needs no order, so it works on a stream.")
record JsonOutput(
    @JsonProperty("operation_type") String operation,
    @JsonProperty("outputValue") String valueField,
    @JsonProperty("jsonBloc") String blockName,
    @JsonProperty("nrRowsInBloc") String rowsInBlock,
    @JsonProperty("fields/field") List<Element> elements,
    String encoding,
    @JsonAlias("file/name") String fileName,
    @JsonAlias("file/extention") String extension,
    @JsonAlias("file/append") boolean fileAppended,
    @JsonAlias("file/add_date") boolean dateInFilename,
    @JsonAlias("file/add_time") boolean timeInFilename,
    @JsonAlias("file/split") boolean transformNrInFilename,
    @JsonAlias("file/haspartno") boolean partNrInFilename,
    boolean specifyingFormat,
    String dateTimeFormat,
    @JsonProperty("doNotOpenNewFileInit") @JsonAlias("file/DoNotOpenNewFileInit") boolean needsRows)
    implements Transform {
  private static final String CLOSING = "]}";

  record Element(String name, String element) {}

  @Override
  public Outputs bind(BindContext context) {
    JsonFiles.Operation chosen = JsonFiles.Operation.named(operation);
    Rows input = context.input();
    long size =
        Math.max(0, Require.whole(context, "the number of rows in a block", rowsInBlock, 0));
    String opening = "{" + JsonTexts.CAUTIOUS.quote(context.variables().resolve(blockName)) + ":[";
    Expression object = object(context, input);
    Rows result = chosen.givesValue() ? withValue(context, input, object, opening, size) : input;
    if (!chosen.writes()) {
      return result;
    }
    Runs runs = new Runs(context, input, List.of());
    Column number = runs.number();
    TextContent.Frame frame =
        new TextContent.Frame("", opening, ",", CLOSING, needsRows ? null : opening + CLOSING);
    return new Outputs.Written(
        files(context, size)
            .write(
                context,
                size > 0 ? runs.toRows() : Order.establish(context, input),
                object,
                frame,
                number,
                size),
        result);
  }

  private Expression object(BindContext context, Rows input) {
    // Hop keeps the members in a HashMap, and so writes them in its order.
    Map<String, JsonTexts.Member> members = new HashMap<>();
    for (Element element : elements) {
      String name =
          element.element().isEmpty()
              ? element.name()
              : context.variables().resolve(element.element());
      members.put(name, JsonTexts.Member.of(name, input.field(element.name()).operand(), false));
    }
    return JsonTexts.CAUTIOUS.object(List.copyOf(members.values()));
  }

  private Rows withValue(
      BindContext context, Rows input, Expression object, String opening, long size) {
    String name = Require.name("the output value", context.variables().resolve(valueField));
    if (size == 1) {
      Projection row = new Projection(context, input);
      ExtraFields.add(context, row, name, JsonTexts.between(opening, object, CLOSING), -1);
      return row.toRows();
    }
    Runs runs = new Runs(context, input, List.of());
    Expression number = size == 0 ? Literal.of(1) : runs.number();
    Bundles blocks = new Bundles(context, size == 0 ? input : runs.toRows());
    Expression objects = blocks.join(object, ",");
    List<Column> lastRow =
        input.fields().stream().map(field -> blocks.last(field.column())).toList();
    // As in Hop, a block that the end of the rows cuts short has none of its last row's values.
    Expression isFull =
        number instanceof Column counted
            ? Comparison.EQUAL.of(
                Arithmetic.remainder(blocks.last(counted), Literal.of(size)), Literal.of(0))
            : Literal.FALSE;
    Projection row = blocks.by(size == 0 ? Literal.of(0) : Bundles.blockOf(number, size));
    for (int place = 0; place < lastRow.size(); place++) {
      Field field = input.fields().get(place);
      row.add(
          field.name(),
          field.operand().with(new If(isFull, lastRow.get(place), Literal.nullOf(field.type()))));
    }
    ExtraFields.add(context, row, name, JsonTexts.between(opening, objects, CLOSING), -1);
    return row.toRows();
  }

  private JsonFiles files(BindContext context, long size) {
    String stamp =
        OutputNames.stamp(
            context,
            specifyingFormat ? dateTimeFormat : "",
            dateInFilename,
            timeInFilename,
            transformNrInFilename,
            partNrInFilename);
    // Hop numbers even a single file unless the size is written as a plain 0.
    return new JsonFiles(
        fileName,
        size == 0 && !rowsInBlock.matches("0+|-\\d+") ? stamp + "_0" : stamp,
        extension,
        encoding,
        fileAppended);
  }
}
