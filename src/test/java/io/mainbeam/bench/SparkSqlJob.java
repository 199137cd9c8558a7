package io.mainbeam.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The baseline in hand-written Spark SQL: WORKLOAD DATA OUT. */
public final class SparkSqlJob {
  private static final Map<String, String> DIALECT =
      Map.of("escape", "\"", "dateFormat", "yyyy/MM/dd");

  private SparkSqlJob() {}

  public static void main(String[] arguments) throws IOException {
    Workload workload = Workload.named(arguments[0]);
    SparkSession spark =
        SparkSession.builder().config("spark.sql.shuffle.partitions", "8").getOrCreate();
    workload.tables().forEach(table -> declare(spark, arguments[1], table));
    DataFrameWriter<Row> writer = spark.sql(workload.sql()).write().options(DIALECT);
    if (workload.equals(Workload.QUOTED)) {
      writeOneFile(writer, Path.of(arguments[2]));
    } else {
      (workload.isPartitioned() ? writer.partitionBy("folder") : writer).csv(arguments[2]);
    }
    spark.stop();
  }

  static void declare(SparkSession spark, String folder, Table table) {
    // Spark lists a folder far more quickly than it matches a pattern.
    String path = folder + "/" + table.location();
    DataFrameReader text =
        spark
            .read()
            .schema(table.schema())
            .options(DIALECT)
            .option("timestampFormat", "yyyy-MM-dd HH:mm:ss.SSS")
            .option("sep", table.isQuoted() ? "," : ";")
            .option("header", table.isQuoted());
    (table.equals(Table.PARQUET) ? spark.read().parquet(path) : text.csv(path))
        .createOrReplaceTempView(table.name());
  }

  /** Writes in parallel and then joins the parts, which is quicker than {@code coalesce(1)}. */
  private static void writeOneFile(DataFrameWriter<Row> writer, Path out) throws IOException {
    Path parts = out.resolve("_parts");
    writer.csv(parts.toString());
    try (OutputStream whole = Files.newOutputStream(out.resolve("reviews.csv"));
        Stream<Path> files = Files.list(parts)) {
      whole.write("id,day,author,paid,text\n".getBytes(UTF_8));
      for (Path part : files.filter(file -> file.toString().endsWith(".csv")).sorted().toList()) {
        Files.copy(part, whole);
      }
    }
  }
}
