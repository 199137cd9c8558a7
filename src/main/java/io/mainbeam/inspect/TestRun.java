package io.mainbeam.inspect;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Literal;
import io.mainbeam.files.FileStore;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.BoundPipeline;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.ListedRows;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Overrides;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Transform;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Runs one unit test: data sets take the place of its inputs, and no output is written. */
final class TestRun implements Overrides {
  private record Capture(
      UnitTest.Location location, Table golden, List<Field> fields, CapturedRows sink) {}

  private final Workbench bench;
  private final UnitTest test;
  private final List<Capture> captures = new ArrayList<>();

  private TestRun(Workbench bench, UnitTest test) {
    this.bench = bench;
    this.test = test;
  }

  /** How the rows differ from the golden data; empty if they do not. */
  static String differences(Workbench bench, UnitTest test, String path) {
    PipelineFile pipeline =
        PipelineFile.read(bench.files(), path).without(name -> test.has("REMOVE_TRANSFORM", name));
    Map<String, String> variables = new LinkedHashMap<>();
    test.variableValues().forEach(setting -> variables.put(setting.key(), setting.value()));
    TestRun run = new TestRun(bench, test);
    BoundPipeline bound = bench.bind(pipeline, variables, run);
    rejectMessageSources(bound.plan());
    Map<String, Long> counters =
        bench.run(
            bound
                .plan()
                .rewrite(node ->
                    node instanceof PlanNode.Write write && !(write.sink() instanceof CapturedRows)
                        ? new PlanNode.Discard(write.label(), write.input())
                        : node));
    List<String> found = new ArrayList<>();
    for (Capture capture : run.captures) {
      Table actual = capture.location().sort(Table.of(capture.fields(), capture.sink().take()));
      String text = Differences.between(capture.golden(), actual);
      if (!text.isEmpty()) {
        found.add(MainBeamException.quote(capture.location().transform()) + ": " + text);
      }
    }
    for (PipelineFile.TransformEntry entry : pipeline.transforms()) {
      if (UnitTest.at(test.goldens(), entry.name()).isPresent()
          && run.captures.stream()
              .noneMatch(
                  capture -> capture.location().transform().equalsIgnoreCase(entry.name()))) {
        found.add(
            MainBeamException.quote(entry.name())
                + ": it has golden data, but no enabled hop brings rows to it");
      }
    }
    if (!found.isEmpty()) {
      found.addAll(RunSummary.collectNotes(bound.meters(), counters));
    }
    return String.join("\n", found);
  }

  /** Reading a topic or a subscription commits offsets or acknowledges messages. */
  private static void rejectMessageSources(Plan plan) {
    for (PlanNode.Read read : plan.nodesOf(PlanNode.Read.class)) {
      if (read.isDelegated() && read.source().isUnbounded()) {
        throw new MainBeamException(
                NOT_SUPPORTED,
                "a unit test would consume the messages of " + read.source().describe())
            .withFix("give this transform an input data set in the unit test")
            .at(read.label().place());
      }
    }
  }

  @Override
  public Transform replace(PipelineFile.TransformEntry entry, Supplier<Transform> original) {
    Optional<UnitTest.Location> input = UnitTest.at(test.inputs(), entry.name());
    Optional<UnitTest.Location> golden = UnitTest.at(test.goldens(), entry.name());
    if (input.isEmpty() && golden.isEmpty() && !test.has("BYPASS_TRANSFORM", entry.name())) {
      return original.get();
    }
    return context -> {
      if (input.isEmpty() && context.inputNames().isEmpty()) {
        return context.filter(ListedRows.one(context), Literal.FALSE);
      }
      Rows rows = input.isPresent() ? inject(input.get(), context) : context.input();
      return golden.isPresent() ? capture(golden.get(), rows, context) : rows;
    };
  }

  private static Rows inject(UnitTest.Location location, BindContext context) {
    context.inputNames().forEach(context::input);
    Table rows = DataSet.read(location, context);
    return ListedRows.bind(context, "data set " + location.dataSet(), rows.fields(), rows.rows());
  }

  private Outputs capture(UnitTest.Location location, Rows input, BindContext context) {
    Table golden = DataSet.read(location, context);
    List<Field> fields =
        location.mappings().stream().map(mapping -> input.field(mapping.transformField())).toList();
    CapturedRows sink =
        new CapturedRows(
            bench.files(),
            FileStore.join(bench.temporaryFolder(), ".mainbeam-test-" + UUID.randomUUID()),
            golden.rows().size() + Differences.MOST_SHOWN);
    captures.add(new Capture(location, golden, fields, sink));
    PlanNode ordered = Order.establish(context, input).node();
    return new Outputs.Written(
        new PlanNode.Write(
            context.newLabel(), ordered, fields.stream().map(Field::column).toList(), sink, true),
        input);
  }
}
