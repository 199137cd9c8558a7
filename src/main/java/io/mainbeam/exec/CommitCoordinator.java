package io.mainbeam.exec;

import static io.mainbeam.error.ErrorCode.JOB_FAILED;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.CommitContext;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.PreparedCommit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Prepares and commits the outputs of a run, and rolls them back unless all have committed. */
final class CommitCoordinator implements CommitContext {
  /** {@code label} is that of the output that registered the commit. */
  private record Entry(Label label, PreparedCommit commit) {}

  private final String runId;
  private final Set<String> inputs;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Object, PreparedCommit> sharedCommits = new HashMap<>();
  private @Nullable Label currentLabel;

  CommitCoordinator(String runId, Set<String> inputs) {
    this.runId = runId;
    this.inputs = inputs;
  }

  @Override
  public String runId() {
    return runId;
  }

  @Override
  public Set<String> inputs() {
    return inputs;
  }

  @Override
  public Label label() {
    return requireNonNull(currentLabel);
  }

  @Override
  public boolean hasCommit(PreparedCommit.Phase phase) {
    return entries.stream().anyMatch(entry -> entry.commit().phase() == phase);
  }

  @Override
  public void register(PreparedCommit commit) {
    entries.add(new Entry(label(), commit));
  }

  @Override
  public <T extends PreparedCommit> T registerShared(
      Object key, Class<T> type, Supplier<T> factory) {
    return type.cast(
        sharedCommits.computeIfAbsent(
            key,
            unused -> {
              T commit = factory.get();
              register(commit);
              return commit;
            }));
  }

  void run(List<Publisher.Target> targets, Function<Label, List<String>> parts) {
    try {
      for (Publisher.Target target : targets) {
        currentLabel = target.label();
        target.label().blame(() -> target.sink().prepare(parts.apply(target.label()), this));
      }
      entries.sort(Comparator.comparing(entry -> entry.commit().phase()));
      entries.forEach(entry -> entry.label().blame(entry.commit()::finishPrepare));
      entries.forEach(entry -> entry.label().blame(entry.commit()::commit));
    } catch (RuntimeException | Error e) {
      String outcome = rollBack();
      if (outcome.isEmpty()) {
        throw e;
      }
      throw (e instanceof MainBeamException failure
              ? failure
              : new MainBeamException(JOB_FAILED, e.toString()))
          .within(outcome);
    } finally {
      entries.forEach(entry -> entry.commit().release());
    }
  }

  /** Lists what stays committed, or returns an empty string if nothing does. */
  private String rollBack() {
    // Storage clients abort their requests on an interrupted thread.
    boolean wasInterrupted = Thread.interrupted();
    List<String> committed = new ArrayList<>();
    List<String> uncommitted = new ArrayList<>();
    for (Entry entry : Lists.reverse(entries)) {
      boolean isRolledBack = entry.commit().rollBack();
      (isRolledBack ? uncommitted : committed).add(0, entry.commit().describe());
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
    return committed.isEmpty()
        ? ""
        : "the commit failed (committed: %s; not committed: %s)"
            .formatted(
                String.join(", ", committed),
                uncommitted.isEmpty() ? "any other output" : String.join(", ", uncommitted));
  }
}
