package io.mainbeam.exec;

import static io.mainbeam.error.ErrorCode.JOB_LOST;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Expander;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.plan.Source;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Begins a plan's effects before a real run, and ends their resources after it. */
public final class Effects implements Effect.Context {
  private final Plan plan;
  private final boolean endsWithProcess;
  private final String temporaryLocation;
  private final Map<Object, Effect.Resource> resources = new HashMap<>();

  private Effects(Plan plan, boolean endsWithProcess, String temporaryLocation) {
    this.plan = plan;
    this.endsWithProcess = endsWithProcess;
    this.temporaryLocation = temporaryLocation;
  }

  /** The run gives nothing if its job goes on without us, and so still needs the resources. */
  public static <T> Optional<T> around(
      Plan plan,
      boolean endsWithProcess,
      Map<String, String> beamOptions,
      Function<Plan, Optional<T>> run) {
    Effects effects =
        new Effects(plan, endsWithProcess, beamOptions.getOrDefault("tempLocation", ""));
    boolean isJobOver = true;
    try {
      Optional<T> result = run.apply(effects.beginAll());
      isJobOver = result.isPresent();
      return result;
    } catch (MainBeamException e) {
      isJobOver = e.code() != JOB_LOST;
      throw e;
    } finally {
      if (isJobOver) {
        effects.resources.values().forEach(Effect.Resource::end);
      }
    }
  }

  @Override
  public <T> List<T> findEffects(Class<T> type) {
    return plan.nodes().stream()
        .sorted(Comparator.comparingInt(PlanNode::id))
        .map(Effects::partOf)
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  @Override
  public boolean isUnbounded() {
    return plan.isUnbounded();
  }

  @Override
  public String temporaryLocation() {
    return temporaryLocation;
  }

  @Override
  public <T extends Effect.Resource> T share(Object key, Class<T> type, Supplier<T> factory) {
    if (!resources.containsKey(key)) {
      T resource = factory.get();
      resources.put(key, resource);
      if (endsWithProcess) {
        resource.tieToProcess();
      }
    }
    return type.cast(resources.get(key));
  }

  private Plan beginAll() {
    // Sources come first, as one may make a table that the others need.
    List<PlanNode> nodes =
        plan.nodes().stream()
            .sorted(
                Comparator.comparing((PlanNode node) -> !(node instanceof PlanNode.Read))
                    .thenComparingInt(PlanNode::id))
            .toList();
    Map<Integer, Effect> begun = new HashMap<>();
    for (PlanNode node : nodes) {
      if (partOf(node) instanceof Effect effect) {
        node.label().blame(() -> begun.put(node.id(), effect.begin(this)));
      }
    }
    return plan.rewrite(node -> with(node, begun.get(node.id())));
  }

  static @Nullable Object partOf(PlanNode node) {
    if (node instanceof PlanNode.Read read) {
      return read.source();
    }
    if (node instanceof PlanNode.Expand expand) {
      return expand.expander();
    }
    return node instanceof PlanNode.Write write ? write.sink() : null;
  }

  private static PlanNode with(PlanNode node, @Nullable Effect effect) {
    if (node instanceof PlanNode.Read read && effect instanceof Source source) {
      return new PlanNode.Read(read.label(), source, read.available(), read.outputs());
    }
    if (node instanceof PlanNode.Expand expand && effect instanceof Expander expander) {
      return new PlanNode.Expand(
          expand.label(),
          expand.input(),
          expander,
          expand.arguments(),
          expand.passed(),
          expand.available(),
          expand.produced(),
          expand.ordinal(),
          expand.problem());
    }
    if (node instanceof PlanNode.Write write && Effect.NO_SINK.equals(effect)) {
      return new PlanNode.Discard(write.label(), write.input());
    }
    return node instanceof PlanNode.Write write && effect instanceof Sink sink
        ? new PlanNode.Write(write.label(), write.input(), write.columns(), sink, write.ordered())
        : node;
  }
}
