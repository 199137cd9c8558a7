package io.mainbeam.inspect;

import static io.mainbeam.error.ErrorCode.BAD_ARGUMENT;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.exec.InProcess;
import io.mainbeam.exec.Job;
import io.mainbeam.exec.LocalSink;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Tuning;
import io.mainbeam.plan.rule.Rules;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.BoundPipeline;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.ListedRows;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Overrides;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A transform's first rows. It runs what lies above that transform in this process, and stops as
 * soon as it has them.
 */
public final class Preview implements Overrides {
  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final String name;
  private final Set<String> needed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final int wanted;
  private final List<Block> blocks = new ArrayList<>();
  private List<Field> fields = List.of();
  private PlanNode.@Nullable Write write;

  private Preview(PipelineFile pipeline, String name, int rows) {
    this.name = name;
    wanted = rows;
    need(pipeline, name);
  }

  public static String of(Workbench bench, String path, String transform, int rows, Tuning tuning) {
    PipelineFile pipeline = PipelineFile.read(bench.files(), path);
    Preview preview = new Preview(pipeline, transform, rows);
    List<BoundPipeline.Meter> meters = bench.bind(pipeline, Map.of(), preview).meters();
    List<String> names = meters.stream().map(meter -> meter.place().transform()).toList();
    if (preview.write == null) {
      throw new MainBeamException(
              BAD_ARGUMENT,
              "no transform called %s runs in %s"
                  .formatted(MainBeamException.quote(transform), pipeline.file()))
          .withFix("preview one of " + MainBeamException.quoteAll(names));
    }
    Plan ruled = Rules.apply(new Plan(List.of(preview.write), List.of()), tuning);
    Plan plan = new Plan(List.of(inOnePass(ruled.roots().get(0), ruled.edgesFrom())), List.of());
    boolean isAll = true;
    InProcess run =
        new InProcess(
            plan,
            Job.of(plan, tuning),
            stage -> stage.endsBranch() ? 1 : Runtime.getRuntime().availableProcessors());
    try {
      run.run();
    } catch (Enough e) {
      isAll = false;
    }
    Table table = Table.of(preview.fields, preview.blocks);
    return "%s%s%s %s %s of %s\n"
        .formatted(
            table,
            RunSummary.collectNotes(meters, run.counters()).stream()
                .map(note -> note + "\n")
                .collect(joining()),
            isAll ? "All" : "The first",
            table.rows().size(),
            table.rows().size() == 1 ? "row" : "rows",
            MainBeamException.quote(transform));
  }

  @Override
  public Transform replace(PipelineFile.TransformEntry entry, Supplier<Transform> original) {
    if (needed.contains(entry.name())) {
      return original.get();
    }
    return context -> {
      context.inputNames().forEach(context::input);
      return new Outputs.Routed(ListedRows.one(context), Map.of());
    };
  }

  @Override
  public Outputs tap(PipelineFile.TransformEntry entry, Outputs outputs, BindContext context) {
    if (!entry.name().equalsIgnoreCase(name)) {
      return outputs;
    }
    Rows rows =
        Order.establish(
            context,
            outputs instanceof Outputs.Routed routed && routed.byTarget().size() == 1
                ? routed.byTarget().values().iterator().next()
                : outputs.layout());
    fields = rows.fields();
    write =
        new PlanNode.Write(
            context.newLabel(),
            rows.node(),
            fields.stream().map(Field::column).toList(),
            new LocalSink("the preview", this::keep),
            true);
    return new Outputs.Routed(rows, Map.of());
  }

  private void keep(Block block) {
    int missing = wanted - blocks.stream().mapToInt(Block::size).sum();
    blocks.add(block.slice(0, Math.min(missing, block.size())).copy());
    if (block.size() >= missing) {
      throw new Enough();
    }
  }

  private void need(PipelineFile pipeline, String transform) {
    if (needed.add(transform)) {
      pipeline.hops().stream()
          .filter(hop -> hop.isEnabled() && hop.to().equalsIgnoreCase(transform))
          .forEach(hop -> need(pipeline, hop.from()));
    }
  }

  /**
   * The last stage runs on one thread, so the windows that it can take in need not wait for all
   * rows.
   */
  private static PlanNode inOnePass(PlanNode node, Map<Integer, List<Edge>> edgesFrom) {
    if (node instanceof PlanNode.Union || requireNonNull(edgesFrom.get(node.id())).size() > 1) {
      return node;
    }
    PlanNode inline =
        node instanceof PlanNode.Window window
                && window.scans().stream().noneMatch(PlanNode.Scan::backward)
            ? new PlanNode.Window(
                window.label(),
                window.input(),
                window.keys(),
                window.scans(),
                window.passed(),
                true)
            : node;
    return inline.withInputs(
        IntStream.range(0, node.inputs().size())
            .mapToObj(input -> new Edge(inline, input))
            .map(edge -> edge.leavesStage() ? edge.from() : inOnePass(edge.from(), edgesFrom))
            .toList());
  }
}
