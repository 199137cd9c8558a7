package io.mainbeam.exec;

import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One attempt at the last task of a job. It runs the stages that use uncommitted state, such as a
 * database's open transaction, one after another in one JVM, and then commits the job.
 */
public final class CommitTask implements AutoCloseable {
  private static final InheritableThreadLocal<CommitTask> CURRENT = new InheritableThreadLocal<>();

  /** Something that the task's threads share, and that ends with the task. */
  public interface Resource {
    /** It never throws. */
    void release();
  }

  /** A plan's stages in order: those that any worker may run, and then the commit task's. */
  public record Stages(List<Stage> distributed, List<Stage> inCommitTask) {
    public static Stages of(Plan plan) {
      Stages stages = new Stages(new ArrayList<>(), new ArrayList<>());
      Set<Channel> commitTaskExits = new HashSet<>();
      for (Stage stage : Stage.inOrder(plan).orElseThrow()) {
        if (needsCommitTask(stage) || !Collections.disjoint(inputsOf(stage), commitTaskExits)) {
          stages.inCommitTask.add(stage);
          commitTaskExits.addAll(stage.exits());
        } else {
          stages.distributed.add(stage);
        }
      }
      return stages;
    }

    /** The channels that a stage reads. The rows of a delegated read arrive on its connector's. */
    public static List<Channel> inputsOf(Stage stage) {
      return Stream.concat(
              Stream.ofNullable(
                  stage.head().isDelegated() ? Channel.connector(stage.head()) : stage.input()),
              stage.broadcastReaders().stream().map(Channel::broadcast))
          .toList();
    }

    private static boolean needsCommitTask(Stage stage) {
      return Stream.concat(Stream.of(stage.head()), stage.edges().stream().map(Edge::to))
          .anyMatch(
              node -> Effects.partOf(node) instanceof Effect effect && effect.needsCommitTask());
    }
  }

  private final Map<Object, Resource> resources = new ConcurrentHashMap<>();

  private volatile boolean isRetryable;

  /** Starts the task for this thread and for the threads that it creates. */
  CommitTask() {
    CURRENT.set(this);
  }

  /** The task that the calling thread works for, if any. */
  public static Optional<CommitTask> findCurrent() {
    return Optional.ofNullable(CURRENT.get());
  }

  /** Returns the resource that the task has under {@code key}, which the first caller creates. */
  public <T extends Resource> T share(Object key, Class<T> type, Supplier<T> factory) {
    return type.cast(resources.computeIfAbsent(key, unused -> factory.get()));
  }

  /** Reports that this attempt fails for a transient cause, and that it has committed nothing. */
  public void allowRetry() {
    isRetryable = true;
  }

  boolean isRetryable() {
    return isRetryable;
  }

  @Override
  public void close() {
    CURRENT.remove();
    resources.values().forEach(Resource::release);
  }
}
