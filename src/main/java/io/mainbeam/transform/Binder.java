package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.BAD_GRAPH;
import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static java.util.Objects.requireNonNull;

import io.mainbeam.error.ErrorCode;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Place;
import io.mainbeam.expr.Literal;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.PipelineFile.TransformEntry;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.rule.StreamChecks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a pipeline into a plan, and reports all independent errors at once. */
public final class Binder {

  private final PipelineFile pipeline;
  private final Project project;
  private final HopGraph graph;
  private final Job job;
  private final Nesting nesting;

  /** How this pipeline was called, if it is a part of another. */
  private final @Nullable SubPipeline call;

  private @Nullable Rows result;

  /** The rows on each hop, by the names of its start and its end. */
  private final Map<String, Map<String, Rows>> hops = new HashMap<>();

  private final List<BoundPipeline.Meter> meters = new ArrayList<>();

  /** The names of the transforms that are skipped, because their input is behind disabled hops. */
  private final Set<String> disconnected = new HashSet<>();

  /** What a pipeline shares with those that it calls. */
  private static final class Job {
    final Catalog catalog = new Catalog();
    final AtomicInteger ids = new AtomicInteger();
    final Map<String, Place> writers = new HashMap<>();
    final List<PlanNode> roots = new ArrayList<>();
    final List<String> distributions = new ArrayList<>();
    final List<String> unverified = new ArrayList<>();
    final List<String> skipped = new ArrayList<>();
    final AbsentInputs absentInputs = new AbsentInputs();
  }

  private Binder(
      PipelineFile pipeline,
      Project project,
      Job job,
      Nesting nesting,
      @Nullable SubPipeline call) {
    this.pipeline = pipeline.mapTypeIds(job.catalog::normalizeTypeId);
    this.project = project;
    this.job = job;
    this.nesting = nesting;
    this.call = call;
    graph = new HopGraph(this.pipeline);
  }

  public static BoundPipeline bind(PipelineFile pipeline, Project project, Overrides overrides) {
    Job job = new Job();
    Binder binder = new Binder(pipeline, project, job, Nesting.of(pipeline), null);
    binder.bindAll(overrides);
    return new BoundPipeline(
        new Plan(job.roots, List.of())
            .explained("Distribute", job.distributions)
            .explained("Skipped behind a disabled hop", job.skipped)
            .explained(BoundPipeline.UNVERIFIED, job.unverified),
        binder.meters,
        job.absentInputs);
  }

  /**
   * A tool's overrides name the outermost pipeline's transforms, so here they only say whether to
   * verify.
   */
  private Rows inline(SubPipeline inner, List<Integer> nodeIds, Overrides overrides) {
    // Hop runs a mapping on its local engine, which deals rows out, even under Beam.
    Distribution distribution =
        project.distribution() == Distribution.UNSTATED
            ? Distribution.DEAL
            : project.distribution();
    Binder binder =
        new Binder(
            inner.pipeline(),
            new Project(
                inner.variables(),
                project.metadata(),
                project.conventions(),
                project.files(),
                distribution,
                project.start()),
            job,
            nesting.into(inner.pipeline(), project.files()),
            inner);
    int unverified = job.unverified.size();
    binder.bindAll(overrides.verifies() ? Overrides.CHECK : Overrides.NONE);
    binder.meters.forEach(meter -> nodeIds.addAll(meter.own()));
    if (binder.result == null) {
      throw new MainBeamException(
              job.unverified.size() > unverified ? ErrorCode.UNREACHABLE : BAD_GRAPH,
              "no rows reach %s in %s"
                  .formatted(MainBeamException.quote(inner.exit()), inner.pipeline().file()))
          .withFix("enable the hops that lead to it");
    }
    return binder.result;
  }

  private void bindAll(Overrides overrides) {
    List<MainBeamException> errors = new ArrayList<>();
    for (TransformEntry entry : graph.running()) {
      try {
        Transform transform =
            call != null && call.entrance().equals(entry.name())
                ? context -> call.rows()
                : overrides.replace(entry, () -> job.catalog.read(entry));
        // Below a failed transform the fields are unknown, so any error would be a guess.
        if (getConnectedInputs(entry).stream().allMatch(input -> hops.containsKey(input.name()))) {
          hops.put(entry.name(), bindOne(entry, transform, overrides));
        }
      } catch (TransformContext.DisconnectedException e) {
        disconnected.add(entry.name());
        job.skipped.add(MainBeamException.quote(entry.name()));
      } catch (MainBeamException e) {
        if (overrides.verifies() && e.code() == ErrorCode.UNREACHABLE) {
          job.unverified.add(
              "%s and what follows it: %s"
                  .formatted(MainBeamException.quote(entry.name()), e.problem()));
        } else {
          e.each().forEach(each -> errors.add(each.at(entry.place())));
        }
      }
    }
    if (disconnected.size() == graph.running().size()) {
      errors.add(HopGraph.createEmptyGraphError(pipeline));
    }
    if (call == null) {
      errors.addAll(StreamChecks.problems(new Plan(job.roots, List.of())));
      errors.addAll(checkSinks(new Plan(job.roots, List.of())));
    }
    if (!errors.isEmpty()) {
      throw MainBeamException.all(errors);
    }
  }

  private List<TransformEntry> getConnectedInputs(TransformEntry entry) {
    return graph.inputsOf(entry).stream()
        .filter(input -> !disconnected.contains(input.name()))
        .toList();
  }

  private Map<String, Rows> bindOne(
      TransformEntry entry, Transform transform, Overrides overrides) {
    Map<String, Rows> inputs = new LinkedHashMap<>();
    for (TransformEntry input : getConnectedInputs(entry)) {
      inputs.put(
          input.name(), requireNonNull(requireNonNull(hops.get(input.name())).get(entry.name())));
    }
    TransformContext context =
        new TransformContext(
            entry,
            inputs,
            graph,
            project,
            job.ids,
            (inner, nodeIds) -> inline(inner, nodeIds, overrides));
    Outputs outputs = overrides.tap(entry, context.bind(transform), context);
    if (inputs.isEmpty() && !graph.inputsOf(entry).isEmpty()) {
      // In Hop some of these transforms generate rows and others wait for input.
      throw new MainBeamException(
              BAD_GRAPH, "it can generate rows, but all of its inputs are behind a disabled hop")
          .withFix("disable its incoming hops to run it, or its outgoing hops to skip it");
    }
    if (inputs.isEmpty()
        && (call == null || !call.entrance().equals(entry.name()))
        && !outputs.layout().node().isUnbounded()) {
      Copies.checkSource(context, entry);
    }
    if (overrides.verifies()) {
      context.tests().forEach(test -> verify(entry, test));
    }
    if (outputs instanceof Outputs.Written written) {
      addWrite(written.write());
    }
    List<Rows> given =
        outputs instanceof Outputs.Routed routed
            ? List.copyOf(routed.byTarget().values())
            : List.of(outputs.layout());
    Map<String, Rows> byTarget = route(entry, outputs, context);
    if (call != null && call.exit().equals(entry.name())) {
      result = outputs.layout();
    } else if (byTarget.isEmpty() && !(outputs instanceof Outputs.Written)) {
      context.run(outputs.layout());
    }
    List<Rows> rejected = new ArrayList<>();
    graph
        .errorHopOf(entry)
        .ifPresent(hop -> {
          rejected.add(context.errorRows(hop, outputs.layout()));
          byTarget.put(hop.to(), rejected.get(0));
          job.absentInputs.addErrorHop(rejected.get(0).node());
        });
    job.roots.addAll(context.branches());
    context.optionalInputs().forEach(job.absentInputs::addInput);
    meters.add(
        new BoundPipeline.Meter(
            entry.place(),
            countedBy(
                inputs.isEmpty()
                    ? Stream.concat(given.stream(), rejected.stream()).toList()
                    : inputs.values()),
            countedBy(given),
            countedBy(rejected),
            context.nodeIds()));
    return byTarget;
  }

  private void verify(TransformEntry entry, Runnable test) {
    try {
      test.run();
    } catch (MainBeamException e) {
      if (e.code() != ErrorCode.UNREACHABLE) {
        throw e;
      }
      job.unverified.add(MainBeamException.quote(entry.name()) + ": " + e.problem());
    }
  }

  private Map<String, Rows> route(TransformEntry entry, Outputs outputs, BindContext context) {
    List<String> targets = graph.mainTargetsOf(entry);
    Map<String, Rows> byTarget = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (outputs instanceof Outputs.Routed routed) {
      byTarget.putAll(routed.byTarget());
      targets.forEach(target ->
          byTarget.computeIfAbsent(
              target, other -> context.filter(routed.layout(), Literal.FALSE)));
    } else if (entry.distributes() && targets.size() > 1) {
      Distribution distribution = project.distribution().settled(pipeline, targets);
      job.distributions.add(MainBeamException.quote(entry.name()) + " " + distribution.describe());
      List<Rows> shares = distribution.share(context, outputs.layout(), targets.size());
      IntStream.range(0, targets.size())
          .forEach(place -> byTarget.put(targets.get(place), shares.get(place)));
    } else {
      targets.forEach(target -> byTarget.put(target, outputs.layout()));
    }
    return byTarget;
  }

  private static List<MainBeamException> checkSinks(Plan plan) {
    List<MainBeamException> errors = new ArrayList<>();
    Set<String> inputs = plan.inputFiles();
    for (PlanNode.Write write : plan.nodesOf(PlanNode.Write.class)) {
      try {
        write.sink().check(inputs);
      } catch (MainBeamException e) {
        errors.add(e.at(write.label().place()));
      }
    }
    return errors;
  }

  private void addWrite(PlanNode.Write write) {
    Place other = job.writers.putIfAbsent(write.sink().identity(), write.label().place());
    if (other != null && !write.isDelegated()) {
      throw new MainBeamException(
              BAD_SETTING,
              "%s also writes %s, and one would replace the other's rows"
                  .formatted(MainBeamException.quote(other.transform()), write.sink().target()))
          .withFix("give each its own name, or send both hops to one output");
    }
    job.roots.add(write);
  }

  private static List<Integer> countedBy(Collection<Rows> streams) {
    return streams.stream().map(rows -> rows.findCountedNode().id()).toList();
  }
}
