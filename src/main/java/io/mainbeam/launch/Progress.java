package io.mainbeam.launch;

import io.mainbeam.exec.Counters;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.SampledSource;
import io.mainbeam.plan.Tuning;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reports on a long run. Flink gives no counts until the end, so there it reports only the time.
 */
final class Progress implements AutoCloseable {
  private static final long PERIOD_SECONDS = 10;

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final long start = System.nanoTime();
  private final List<PlanNode> nodes;
  private final List<PlanNode.Read> reads;
  private volatile @Nullable Supplier<Map<String, Long>> result;

  @SuppressWarnings("FutureReturnValueIgnored") // A report that fails must not fail the run.
  Progress(Plan plan, Consumer<String> listener) {
    nodes = plan.nodes();
    reads =
        plan.nodesOf(PlanNode.Read.class).stream()
            .filter(read -> !(read.source() instanceof SampledSource))
            .toList();
    timer.scheduleAtFixedRate(
        () -> listener.accept(report()), PERIOD_SECONDS, PERIOD_SECONDS, TimeUnit.SECONDS);
  }

  void watch(Supplier<Map<String, Long>> running) {
    result = running;
  }

  String report() {
    String time =
        "Running for %s s".formatted(Duration.ofNanos(System.nanoTime() - start).toSeconds());
    Supplier<Map<String, Long>> running = result;
    if (running == null) {
      return time;
    }
    Map<String, Long> counters = running.get();
    long rows = sum(counters, reads, Counters::rowsOf);
    if (reads.stream().anyMatch(PlanNode::isDelegated)) {
      long late = sum(counters, nodes, Counters::lateRowsOf);
      return String.format(
          Locale.ROOT,
          "%s: %,d rows read%s",
          time,
          rows,
          late == 0 ? "" : ", " + late + " late rows dropped");
    }
    long total = reads.stream().mapToLong(read -> read.source().sizeInBytes(Tuning.DEFAULT)).sum();
    long percent = 100 * sum(counters, reads, Counters::bytesOf) / Math.max(1, total);
    return String.format(
        Locale.ROOT, "%s: %,d rows read, %d%% of the input", time, rows, Math.min(100, percent));
  }

  private static long sum(
      Map<String, Long> counters, List<? extends PlanNode> nodes, IntFunction<String> name) {
    return nodes.stream().mapToLong(node -> counters.getOrDefault(name.apply(node.id()), 0L)).sum();
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }
}
