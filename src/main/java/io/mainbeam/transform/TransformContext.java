package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.BAD_GRAPH;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Literal;
import io.mainbeam.files.FileStore;
import io.mainbeam.hop.Metadata;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.Variables;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.ValueType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The context of one transform. It keeps track of the inputs that the transform has taken. */
final class TransformContext implements BindContext {
  /** Binds a sub-pipeline, and adds the ids of its nodes to a list. */
  interface Inliner {
    Rows inline(SubPipeline call, List<Integer> nodeIds);
  }

  /** Tells the binder to skip a transform that no row can reach. */
  static final class DisconnectedException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final PipelineFile.TransformEntry entry;
  private final Map<String, Rows> inputs;
  private final HopGraph graph;
  private final Project project;
  private final Variables variables;
  private final AtomicInteger ids;
  private final Inliner inliner;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Rows> rejected = new LinkedHashMap<>();
  private final List<PlanNode> branches = new ArrayList<>();
  private final List<Integer> nodeIds = new ArrayList<>();
  private final List<Runnable> tests = new ArrayList<>();
  private final List<OptionalInput> optionalInputs = new ArrayList<>();
  private @Nullable Rows merged;
  private boolean reportsErrorField = true;

  TransformContext(
      PipelineFile.TransformEntry entry,
      Map<String, Rows> inputs,
      HopGraph graph,
      Project project,
      AtomicInteger ids,
      Inliner inliner) {
    this.inliner = inliner;
    this.entry = entry;
    this.inputs = inputs;
    this.graph = graph;
    this.project = project;
    this.ids = ids;
    variables = project.variables().nested();
    variables.set("Internal.Transform.Name", entry.name(), "the transform");
    variables.set("Internal.Transform.CopyNr", "0", "the transform");
  }

  @Override
  public String name() {
    return entry.name();
  }

  @Override
  public List<String> inputNames() {
    return List.copyOf(inputs.keySet());
  }

  @Override
  public Rows input(String transform) {
    // A transform's own name may have surrounding whitespace, so the exact name has priority.
    for (String name : List.of(transform, transform.strip())) {
      for (Map.Entry<String, Rows> input : inputs.entrySet()) {
        if (input.getKey().equalsIgnoreCase(name)) {
          taken.add(input.getKey());
          return input.getValue();
        }
      }
    }
    checkConnected();
    throw new MainBeamException(
            BAD_GRAPH, "no enabled hop comes from " + MainBeamException.quote(transform))
        .withFix(
            "add that hop, or name one of this transform's inputs: "
                + MainBeamException.quoteAll(inputs.keySet()));
  }

  @Override
  public Rows input() {
    if (merged == null) {
      Map<String, Rows> rest = untaken();
      if (rest.isEmpty()) {
        checkConnected();
        throw new MainBeamException(BAD_GRAPH, "no enabled hop brings rows to this transform")
            .withFix("connect it, or delete it");
      }
      taken.addAll(rest.keySet());
      merged = MergedInputs.merge(this, rest);
    }
    return merged;
  }

  /** Throws if the transform needs input, and all of its input is behind disabled hops. */
  private void checkConnected() {
    if (inputs.isEmpty() && graph.isHopTarget(entry)) {
      throw new DisconnectedException();
    }
  }

  Outputs bind(Transform transform) {
    reportsErrorField = transform.reportsErrorField();
    Outputs outputs = transform.bind(this);
    if (!untaken().isEmpty()) {
      throw new MainBeamException(
              BAD_GRAPH,
              "it has no use for the rows from " + MainBeamException.quoteAll(untaken().keySet()))
          .withFix("remove that hop");
    }
    Rows input = merged;
    return rejected.isEmpty()
            && input != null
            && outputs instanceof Rows rows
            && rows.node() instanceof PlanNode.Compute compute
            && compute.input().id() == input.node().id()
        ? Rejection.ofFailures(this, rows, input.fields(), transform.errorCode(), false)
        : outputs;
  }

  /** The rows for the error hop; none, but with their fields, if the transform rejects none. */
  Rows errorRows(PipelineFile.ErrorHop hop, Rows output) {
    if (rejected.isEmpty()) {
      reject(filter(requireNonNullElse(merged, output), Literal.FALSE), Rejection.of("", "", ""));
    }
    Rows all = MergedInputs.merge(this, rejected);
    new ErrorRoute(hop, this)
        .enforceLimits(all, requireNonNullElse(merged, output), merged == null);
    return all;
  }

  List<PlanNode> branches() {
    return branches;
  }

  List<Runnable> tests() {
    return tests;
  }

  List<OptionalInput> optionalInputs() {
    return optionalInputs;
  }

  @Override
  public void declareOptional(OptionalInput input) {
    optionalInputs.add(input);
  }

  @Override
  public void verify(Runnable test) {
    tests.add(test);
  }

  @Override
  public PipelineFile pipeline() {
    return graph.pipeline();
  }

  List<Integer> nodeIds() {
    return nodeIds;
  }

  @Override
  public boolean hasErrorHop() {
    return graph.errorHopOf(entry).isPresent();
  }

  @Override
  public void reject(Rows rows, Rejection why) {
    rejected.put(
        "rejection " + rejected.size(),
        new ErrorRoute(graph.errorHopOf(entry).orElseThrow(), this)
            .withErrorFields(rows, reportsErrorField ? why : why.withoutFields()));
  }

  @Override
  public void run(Rows branch) {
    branches.add(new PlanNode.Discard(newLabel(), branch.node()));
  }

  @Override
  public Rows inline(SubPipeline call) {
    return inliner.inline(call, nodeIds);
  }

  @Override
  public boolean owns(PlanNode node) {
    return nodeIds.contains(node.id());
  }

  private Map<String, Rows> untaken() {
    Map<String, Rows> rest = new LinkedHashMap<>(inputs);
    rest.keySet().removeAll(taken);
    return rest;
  }

  @Override
  public boolean exists(String transform) {
    return graph.exists(transform);
  }

  @Override
  public <T> List<T> peers(Class<T> settings) {
    return graph.running().stream()
        .filter(other -> other.place().type().equals(entry.place().type()))
        .filter(other -> !other.name().equals(entry.name()))
        .map(other -> Settings.read(other.settings(), settings))
        .toList();
  }

  @Override
  public boolean hasHopTo(String transform) {
    return graph.hasHop(entry, transform);
  }

  @Override
  public Variables variables() {
    return variables;
  }

  @Override
  public Metadata metadata() {
    return project.metadata();
  }

  @Override
  public Conventions conventions() {
    return project.conventions();
  }

  @Override
  public FileStore files() {
    return project.files();
  }

  @Override
  public Instant start() {
    return project.start();
  }

  @Override
  public Label newLabel() {
    Label label = new Label(ids.incrementAndGet(), entry.place());
    nodeIds.add(label.id());
    return label;
  }

  @Override
  public Column newColumn(String name, ValueType type) {
    return new Column(ids.incrementAndGet(), name, type);
  }
}
