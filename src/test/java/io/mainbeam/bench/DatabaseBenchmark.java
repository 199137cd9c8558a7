package io.mainbeam.bench;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Times a load of PostgreSQL and a read of it beside Spark's own JDBC connector, and fails unless
 * all give the same rows: ROWS REPEAT.
 */
public final class DatabaseBenchmark {
  private static final String URL =
      "jdbc:postgresql://127.0.0.1:" + System.getenv("POSTGRESQL_PORT") + "/postgres";
  private static final String OURS = "MainBeam";

  private DatabaseBenchmark() {}

  public static void main(String[] arguments)
      throws IOException, InterruptedException, SQLException {
    int rows = Integer.parseInt(arguments[0]);
    int repeat = Integer.parseInt(arguments[1]);
    List<String> workloads =
        arguments.length > 2 ? List.of(arguments[2].split(",", -1)) : List.of("load", "read");
    Path work = Files.createDirectories(Path.of("target/bench").toAbsolutePath());
    Path data = work.resolve("data");
    Path out = work.resolve("out");
    MakeData.write(data, rows, Math.max(1, rows / 10), 7);
    String baselines = Contenders.packBaselines(work);
    BiFunction<String, String, List<String>> command =
        (workload, contender) ->
            contender.equals(OURS)
                ? Contenders.sparkSubmit(
                    "2g",
                    List.of(
                        Path.of("bench/database-" + workload + ".hpl").toAbsolutePath().toString(),
                        Path.of("bench/metadata.json").toAbsolutePath().toString(),
                        "Spark",
                        "-p",
                        "DATA=" + data,
                        "-p",
                        "OUT=" + out,
                        "-p",
                        "SCRATCH=" + work,
                        "-p",
                        "PORT=" + System.getenv("POSTGRESQL_PORT"),
                        "-p",
                        "PASSWORD=" + System.getenv("DATABASE_PASSWORD")),
                    "--class",
                    "MainBeam",
                    Contenders.JAR)
                : Contenders.sparkSubmit(
                    "2g",
                    List.of(
                        baselines,
                        workload,
                        contender,
                        URL,
                        data.toString(),
                        out.toString(),
                        String.valueOf(rows)),
                    "--jars",
                    System.getProperty("driver"),
                    "--class",
                    SparkJdbcJob.class.getName());
    if (!workloads.contains("load")) {
      emptyTheTable();
      Benchmark.time(command.apply("load", OURS), work);
    }
    for (String workload : workloads) {
      boolean loads = workload.equals("load");
      Map<String, double[]> seconds = new LinkedHashMap<>();
      Set<Object> results = new HashSet<>();
      for (int round = 0; round < repeat; round++) {
        for (String contender :
            loads
                ? List.of(OURS, "Spark", SparkJdbcJob.TUNED)
                : List.of(OURS, SparkJdbcJob.TUNED)) {
          if (loads) {
            emptyTheTable();
          } else {
            ask("VACUUM ANALYZE orders");
          }
          seconds.computeIfAbsent(contender, name -> new double[repeat])[round] =
              Benchmark.time(command.apply(workload, contender), work);
          results.add(
              loads
                  ? ask("SELECT COUNT(*) || ' ' || SUM(hashtext(orders::text)) FROM orders")
                  : Benchmark.digest(out, false));
          Benchmark.delete(out);
        }
      }
      if (results.size() > 1 || !ask("SELECT COUNT(*) FROM orders").equals(String.valueOf(rows))) {
        throw new IllegalStateException("the rows of " + workload + " differ: " + results);
      }
      double ours = Benchmark.median(seconds.get(OURS));
      System.out.printf("%s %,d rows, median of %s:", workload, rows, repeat);
      seconds.forEach((contender, times) ->
          System.out.printf(
              "  %s %.1f s (%.2fx)",
              contender, Benchmark.median(times), Benchmark.median(times) / ours));
      System.out.println();
    }
    Benchmark.delete(data);
  }

  private static void emptyTheTable() throws SQLException {
    ask("DROP TABLE IF EXISTS orders");
    ask(
        "CREATE TABLE orders (id BIGINT, cust BIGINT, day DATE, product TEXT, qty BIGINT, price"
            + " NUMERIC(8, 2), status TEXT, st TEXT, note TEXT) WITH (autovacuum_enabled = false)");
    ask("CHECKPOINT");
  }

  private static String ask(String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(URL, "postgres", System.getenv("DATABASE_PASSWORD"));
        Statement statement = connection.createStatement()) {
      return statement.execute(sql) && statement.getResultSet().next()
          ? statement.getResultSet().getString(1)
          : "";
    }
  }
}
