package io.mainbeam.transform.script;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.JOB_FAILED;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.expr.script.JavaScript;
import io.mainbeam.expr.script.RowLayout;
import io.mainbeam.expr.script.ScriptRun;
import io.mainbeam.expr.script.ScriptTransform;
import io.mainbeam.hop.Variables;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Runs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Hop's "JavaScript": runs a script for each row. Its optimisation level changes no result, and is
 * not read.
 */
@Summary(
    name = "JavaScript",
    note =
        "A script that may carry state from row to row, or has a start or end script, runs in order"
            + " on one thread; --explain says why. Helpers that change files, run programs or query"
            + " a database are refused, and setVariable reaches only the script itself.")
record ScriptValueMod(
    @JsonProperty("jsScripts/jsScript") List<Tab> tabs,
    @JsonProperty("fields/field") List<Result> results,
    String languageVersion)
    implements Transform {
  record Tab(
      @JsonProperty("jsScript_type") int type,
      @JsonProperty("jsScript_name") String name,
      @JsonProperty("jsScript_script") String source) {
    JavaScript.Tab withRole() {
      return new JavaScript.Tab(
          switch (type) {
            case 0 -> JavaScript.Role.EACH_ROW;
            case 1 -> JavaScript.Role.START;
            case 2 -> JavaScript.Role.END;
            default -> JavaScript.Role.ON_DEMAND;
          },
          name,
          source);
    }
  }

  record Result(
      @JsonProperty("name") String variable,
      String rename,
      String type,
      int length,
      int precision,
      boolean replace) {
    /** Puts a field for the result among the others, and gives its place. */
    int declare(List<Field> fields, Rows input, BindContext context) {
      ValueType valueType = ValueType.named(type);
      if (valueType == null) {
        throw new MainBeamException(
                BAD_SETTING,
                "the field %s has no type".formatted(MainBeamException.quote(variable)))
            .withFix("choose one, such as String");
      }
      String name = rename.isEmpty() ? Require.name("a result", variable) : rename;
      Field old = replace ? input.find(variable).orElseGet(() -> input.field(name)) : null;
      Format format =
          (old == null ? context.conventions().format(valueType) : old.format())
              .withSize(length, precision);
      if (old == null) {
        fields.add(new Field(name, context.newColumn(name, valueType), format));
        return fields.size() - 1;
      }
      int place = input.fields().indexOf(old);
      boolean keepsMask =
          old.type() == valueType
              || old.type() == STRING
              || valueType == STRING
              || old.type().isNumeric() == valueType.isNumeric();
      fields.set(
          place,
          new Field(
              old.name(),
              context.newColumn(old.name(), valueType),
              keepsMask
                  ? format
                  : format.withMask(context.conventions().format(valueType).mask())));
      return place;
    }
  }

  @Override
  public boolean reportsErrorField() {
    return false;
  }

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    JavaScript scripts =
        new JavaScript(
            tabs.stream().map(Tab::withRole).toList(),
            context.variables().resolveFully(languageVersion));
    List<Field> fields = new ArrayList<>(input.fields());
    if (scripts.usesWholeRows()) {
      fields.replaceAll(field ->
          new Field(field.name(), context.newColumn(field.name(), field.type()), field.format()));
    }
    List<ScriptRun.Link> filled = new ArrayList<>();
    results.forEach(result ->
        filled.add(new ScriptRun.Link(result.variable(), result.declare(fields, input, context))));
    List<String> variables = results.stream().map(Result::variable).toList();
    List<ScriptRun.Link> read =
        IntStream.range(0, input.fields().size())
            .mapToObj(place -> new ScriptRun.Link(input.fields().get(place).name(), place))
            .filter(link -> scripts.reads(link.variable(), variables.contains(link.variable())))
            .toList();
    Optional<String> reason =
        scripts.reasonForOrder(read.stream().map(ScriptRun.Link::variable).toList(), variables);
    List<Integer> given =
        scripts.usesWholeRows()
            ? IntStream.range(0, input.fields().size()).boxed().toList()
            : read.stream().map(ScriptRun.Link::place).toList();
    List<Integer> made =
        IntStream.range(0, fields.size())
            .filter(place -> !input.fields().contains(fields.get(place)))
            .boxed()
            .toList();
    ScriptExpander expander =
        new ScriptExpander(
            reason
                .map(why -> "JavaScript, in order on one thread as " + why + ",")
                .orElse("JavaScript"),
            scripts,
            new ScriptRun.Wiring(given, read, filled, reason.isPresent()),
            new ScriptTransform.Surroundings(
                context.name(),
                context.pipeline().name(),
                scripts.usesVariables() ? context.variables() : new Variables(),
                context.conventions(),
                context.files(),
                layout(input.fields()),
                layout(fields)),
            made);
    Projection row =
        new Projection(
            context,
            run(
                context,
                input,
                expander,
                made.stream().map(place -> fields.get(place).column()).toList()));
    row.removeAll();
    fields.forEach(field -> row.add(field.name(), field.operand()));
    return row.toRows();
  }

  private static Rows run(
      BindContext context, Rows input, ScriptExpander expander, List<Column> produced) {
    List<Expression> arguments = new ArrayList<>();
    expander.wiring().given().forEach(place -> arguments.add(input.fields().get(place).column()));
    Rows rows = input;
    if (expander.scripts().tab(JavaScript.Role.END).isPresent()) {
      Runs runs = new Runs(context, input, List.of());
      arguments.add(Comparison.EQUAL.of(runs.numberFromEnd(), Literal.of(1)));
      rows = runs.toRows();
    }
    if (expander.wiring().inOrder()) {
      Projection single = new Projection(context, rows);
      Column lane = single.compute("lane", Literal.of(0));
      rows = Order.inLanes(context, single.toRows(), new PlanNode.Lanes(lane, 1));
    }
    Column fatal = context.newColumn("fatal", STRING);
    Rows expanded =
        Expanded.rejecting(
                context,
                rows,
                expander,
                arguments,
                Stream.concat(produced.stream(), Stream.of(fatal)).toList(),
                "SCR-001")
            .rows();
    return context.filter(
        expanded,
        Calls.seeingNulls(
            "script_goes_on",
            BOOLEAN,
            () ->
                (problems, row, out) -> {
                  if (!problems[0].isNull(row)) {
                    throw new MainBeamException(JOB_FAILED, problems[0].getText(row));
                  }
                  out.addBoolean(true);
                },
            fatal));
  }

  private static RowLayout layout(List<Field> fields) {
    return new RowLayout(
        fields.stream()
            .map(field -> new RowLayout.Slot(field.name(), field.type(), field.format()))
            .toList());
  }
}
