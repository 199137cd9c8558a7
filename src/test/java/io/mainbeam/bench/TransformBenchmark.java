package io.mainbeam.bench;

import com.sun.management.OperatingSystemMXBean;
import io.mainbeam.inspect.RunSummary;
import io.mainbeam.launch.Launcher;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Prints what each transform adds to a pipeline that reads and writes orders, slowest first. A
 * reader or writer is charged the whole pipeline, less the baseline's other end.
 */
public final class TransformBenchmark {
  /** The types that need a server of their own, or that run only within a mapping. */
  static final Pattern UNTIMED =
      Pattern.compile(
          "Beam(Kafka.*|Kinesis.*|BQ.*|Bigtable.*|Publish|Subscribe)|DBJoin|DBLookup|Delete|DimensionLookup"
              + "|ExecSql|InsertUpdate|TableInput|TableOutput|Update|MappingInput|MappingOutput");

  private static final String BASELINE = "BeamInput";
  private static final int WARM_UP_FACTOR = 100;
  private static final int LEAST_RUNS = 2;
  private static final int MOST_RUNS = 7;

  /** Runs that have taken this much CPU time in all have warmed their code up. */
  private static final double ENOUGH_MILLIS = 10_000;

  /** A cost below this share of the baseline is not worth more than the least runs. */
  private static final double CHEAP = 0.4;

  /**
   * Milliseconds: of the process's CPU time, which other programs disturb less, and on the wall.
   */
  private record Time(double cpu, double wall) {
    Time times(double factor) {
      return new Time(cpu * factor, wall * factor);
    }

    Time minus(Time other) {
      return new Time(cpu - other.cpu, wall - other.wall);
    }

    Time least(Time other) {
      return new Time(Math.min(cpu, other.cpu), Math.min(wall, other.wall));
    }
  }

  private record Run(Time time, RunSummary summary) {
    Run orQuicker(Run other) {
      return new Run(
          time.least(other.time), (other.time.wall() < time.wall() ? other : this).summary);
    }

    RunSummary.TransformRows of(String name) {
      return summary.transforms().stream()
          .filter(rows -> rows.name().equals(name))
          .findFirst()
          .orElseThrow();
    }
  }

  private record Baseline(Time time, double readersShare) {
    Time keptBy(Trial trial) {
      return time.times(
          trial.says("reads") ? 1 - readersShare : trial.says("writes") ? readersShare : 1);
    }
  }

  /** A trial's cost, and the baseline that ran between its runs. */
  private record Cost(Trial trial, Time time, Baseline baseline, long rowsOut) {
    double ratio() {
      return time.cpu() / baseline.time().cpu();
    }

    /** For a reader or a writer, the multiple of the text reading or writing that it replaces. */
    String againstText() {
      double replaced = baseline.time().minus(baseline.keptBy(trial)).cpu();
      return replaced > 0 ? String.format(Locale.ROOT, "%.2f", time.cpu() / replaced) : "";
    }
  }

  private TransformBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    int rows = Integer.parseInt(arguments[0]);
    List<String> chosen = List.of(arguments).subList(1, arguments.length);
    List<Trial> trials =
        Trial.all().stream()
            .filter(trial -> chosen.isEmpty() || chosen.contains(trial.type()))
            .toList();
    Path folder = Files.createTempDirectory("transforms");
    try (TrialData all = TrialData.write(folder.resolve("all"), rows);
        TrialData warmUp = part(folder.resolve("warm-up"), rows, WARM_UP_FACTOR)) {
      run(Trial.named(BASELINE), warmUp);
      for (Trial trial : trials) {
        run(trial, warmUp);
      }
      List<Cost> costs = new ArrayList<>();
      for (Trial trial : trials) {
        Cost cost = trial.divisor() == 1 ? cost(trial, all) : estimate(trial, folder, all);
        System.err.printf(Locale.ROOT, "%s: %.2f%n", trial, cost.ratio());
        costs.add(cost);
      }
      print(rows, costs);
    } finally {
      delete(folder);
    }
  }

  private static TrialData part(Path folder, int rows, int divisor) throws IOException {
    return TrialData.write(folder, Math.max(2, rows / divisor));
  }

  /**
   * The quickest runs of a trial and of the baseline. They take turns, as the machine's speed
   * drifts.
   */
  private static Cost cost(Trial trial, TrialData data) throws IOException {
    Run base = run(Trial.named(BASELINE), data);
    Run best = run(trial, data);
    double spent = best.time().cpu();
    for (int runs = 1;
        runs < MOST_RUNS
            && spent < ENOUGH_MILLIS
            && (runs < LEAST_RUNS || cost(trial, best, base).ratio() > CHEAP);
        runs++) {
      base = base.orQuicker(run(Trial.named(BASELINE), data));
      Run next = run(trial, data);
      spent += next.time().cpu();
      best = best.orQuicker(next);
    }
    return cost(trial, best, base);
  }

  private static Cost cost(Trial trial, Run run, Run base) {
    double reading = (double) base.of("it").time().toNanos();
    Baseline baseline =
        new Baseline(base.time(), reading / (reading + (double) base.of("out").time().toNanos()));
    return new Cost(trial, run.time().minus(baseline.keptBy(trial)), baseline, run.of("it").out());
  }

  /** Scales up the cost on a part of the rows. */
  private static Cost estimate(Trial trial, Path folder, TrialData all) throws IOException {
    try (TrialData data =
        part(Files.createTempDirectory(folder, "part"), all.rows(), trial.divisor())) {
      Cost cost = cost(trial, data);
      return new Cost(
          trial,
          cost.time().times(trial.divisor()),
          cost(Trial.named(BASELINE), all).baseline(),
          cost.rowsOut() * trial.divisor());
    }
  }

  private static Run run(Trial trial, TrialData data) throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    Path project = Files.createTempDirectory(data.folder(), "run");
    Launcher launcher = trial.prepare(data, project);
    long cpuBefore = system.getProcessCpuTime();
    RunSummary summary = launcher.run();
    Time time =
        new Time(
                (double) (system.getProcessCpuTime() - cpuBefore),
                (double) summary.time().toNanos())
            .times(1e-6);
    delete(project);
    return new Run(time, summary);
  }

  // It runs beside the shaded jar, in which libraries such as Guava have other names.
  private static void delete(Path folder) throws IOException {
    try (Stream<Path> entries = Files.walk(folder)) {
      for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(entry);
      }
    }
  }

  private static void print(int rows, List<Cost> costs) {
    Baseline baseline =
        costs.stream()
            .map(Cost::baseline)
            .sorted(Comparator.comparingDouble(one -> one.time().cpu()))
            .toList()
            .get(costs.size() / 2);
    Time base = baseline.time();
    System.out.printf(
        Locale.ROOT,
        "Reading and writing %,d rows, in the median: %,.0f ms of CPU (%.0f%% reading), %,.0f ms on"
            + " the wall.%n%n",
        rows,
        base.cpu(),
        100 * baseline.readersShare(),
        base.wall());
    System.out.println(
        "| Transform | CPU ms | Ratio | Against text | Wall ms | Ratio | Rows out |\n"
            + "|---|--:|--:|--:|--:|--:|--:|");
    costs.sort(Comparator.comparingDouble(cost -> -cost.ratio()));
    for (Cost cost : costs) {
      Time time = cost.time();
      System.out.printf(
          Locale.ROOT,
          "| %-32s | %,7.0f | %6.2f | %6s | %,7.0f | %6.2f | %,9d |%n",
          cost.trial(),
          time.cpu(),
          cost.ratio(),
          cost.againstText(),
          time.wall(),
          time.wall() / cost.baseline().time().wall(),
          cost.rowsOut());
    }
  }
}
