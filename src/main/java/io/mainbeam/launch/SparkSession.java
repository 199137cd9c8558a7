package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.JOB_FAILED;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.exec.Job;
import io.mainbeam.files.FileStore;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.beam.runners.spark.SparkContextOptions;
import org.apache.beam.runners.spark.metrics.MetricsAccumulator;
import org.apache.beam.sdk.options.ExperimentalOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.StreamingOptions;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Our own Spark context. It starts while Beam builds the pipeline, and unlike Beam's it keeps the
 * jars that were given to spark-submit.
 */
final class SparkSession implements Session {
  private static final String MASTER = "spark.master";
  private static final String PARALLELISM = "spark.default.parallelism";

  /** More than this would make Spark spill as it groups a task's packets. */
  private static final int BUCKETS_IN_A_TASK = 4;

  /** A shuffle's size is a guess, and every stage has this many tasks even if they are idle. */
  private static final int MOST_TASKS = 2000;

  /** At Beam's half second, a batch takes longer to run than the next does to come. */
  private static final String BATCH_MILLIS = "2000";

  private final FutureTask<JavaSparkContext> context;
  private final boolean choosesParallelism = !new SparkConf().contains(PARALLELISM);

  SparkSession(Map<String, String> options) {
    context = new FutureTask<>(() -> new JavaSparkContext(configuration(options)));
    new Thread(context, "start-spark").start();
  }

  @Override
  public Map<String, String> adjust(Map<String, String> settings, boolean isStream) {
    Map<String, String> adjusted = new LinkedHashMap<>(settings);
    if (isStream) {
      adjusted.putIfAbsent("batchIntervalMillis", BATCH_MILLIS);
      // Spark runs whatever job it finds in that folder in place of this one, so each run has its
      // own.
      String shared =
          settings.getOrDefault(
              "checkpointDir",
              settings.getOrDefault(
                  "tempLocation", "file:" + System.getProperty("java.io.tmpdir")));
      adjusted.put("checkpointDir", FileStore.join(shared, "mainbeam-" + UUID.randomUUID()));
    }
    return adjusted;
  }

  @Override
  public void prepare(PipelineOptions options, Job job) {
    if (choosesParallelism && !options.as(StreamingOptions.class).isStreaming()) {
      spread(job);
    }
    ExperimentalOptions.addExperiment(
        options.as(ExperimentalOptions.class), "disable_projection_pushdown");
    SparkContextOptions spark = options.as(SparkContextOptions.class);
    spark.setUsesProvidedSparkContext(true);
    spark.setProvidedSparkContext(started());
    // The context has its master and jars. Under any other name, Beam would scan the class path to
    // stage it.
    spark.setSparkMaster("local");
    // Beam would keep the accumulator of an earlier run's context.
    MetricsAccumulator.clear();
  }

  @Override
  public void close() {
    started().stop();
  }

  /**
   * Beam gives each shuffle as many tasks as there are cores when the job starts, and most
   * executors come later.
   */
  private void spread(Job job) {
    JavaSparkContext spark = started();
    spark.sc().conf().remove(PARALLELISM);
    int cores = spark.defaultParallelism();
    double tasks = job.largestShuffle() / (double) (BUCKETS_IN_A_TASK * job.tuning().memoryBytes());
    int rounds = (int) Math.ceil(Math.min(MOST_TASKS, tasks) / cores);
    spark.sc().conf().set(PARALLELISM, String.valueOf(cores * Math.max(1, rounds)));
  }

  private static SparkConf configuration(Map<String, String> options) {
    SparkConf configuration = new SparkConf();
    if (!masterWasGiven(configuration)) {
      configuration.setMaster(options.getOrDefault("sparkMaster", "local[*]"));
    }
    String name = configuration.get("spark.app.name", "MainBeam");
    // Without --name, spark-submit calls the application after its main class.
    if (name.endsWith("MainBeam")) {
      configuration.setAppName(options.getOrDefault("appName", name));
    }
    if (configuration.get(MASTER).matches("local(\\[.*)?")) {
      // This JVM has loaded the jars already, but Spark would still send them to it over a socket.
      configuration.remove("spark.jars");
    } else if (configuration.get("spark.jars", "").isEmpty()
        && !configuration.contains("spark.submit.deployMode")) {
      configuration.setJars(JavaSparkContext.jarOfClass(SparkSession.class));
    }
    return configuration.setIfMissing(
        "spark.kryo.registrator",
        "org.apache.beam.runners.spark.coders.SparkRunnerKryoRegistrator");
  }

  // spark-submit fills in local[*] when it is given no master.
  private static boolean masterWasGiven(SparkConf configuration) {
    String command = System.getProperty("sun.java.command", "");
    return !configuration.get(MASTER, "local[*]").equals("local[*]")
        || command.contains("--master")
        || command.contains(MASTER);
  }

  private JavaSparkContext started() {
    try {
      return context.get();
    } catch (ExecutionException e) {
      throw new MainBeamException(
              JOB_FAILED,
              "Spark did not start: " + requireNonNullElse(e.getCause(), e).getMessage())
          .withFix("check the master's address, and Spark's log above");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MainBeamException(JOB_FAILED, "interrupted while Spark was starting");
    }
  }
}
