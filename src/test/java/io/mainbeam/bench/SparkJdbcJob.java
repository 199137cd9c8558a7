package io.mainbeam.bench;

import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** The baseline in Spark's JDBC connector: load|read CONTENDER URL DATA OUT ROWS. */
public final class SparkJdbcJob {
  /** With large batches and fetches, and the driver's multi-row inserts. */
  static final String TUNED = "tuned Spark";

  private SparkJdbcJob() {}

  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Map<String, String> options =
        new HashMap<>(
            Map.of(
                "url",
                arguments[2],
                "driver",
                "org.postgresql.Driver",
                "dbtable",
                "orders",
                "user",
                "postgres",
                "password",
                System.getenv("DATABASE_PASSWORD")));
    if (arguments[1].equals(TUNED)) {
      options.putAll(
          Map.of("batchsize", "10000", "fetchsize", "10000", "reWriteBatchedInserts", "true"));
    }
    if (arguments[0].equals("load")) {
      Table orders = Table.ORDERS;
      SparkSqlJob.declare(
          spark,
          arguments[3],
          new Table(
              orders.name(), orders.files(), orders.schema().replace("double", "decimal(8,2)")));
      spark
          .sql("select * from orders")
          .write()
          .format("jdbc")
          .options(options)
          .mode("append")
          .save();
    } else {
      options.putAll(
          Map.of(
              "partitionColumn",
              "id",
              "lowerBound",
              "1",
              "upperBound",
              arguments[5],
              "numPartitions",
              "2"));
      spark
          .read()
          .format("jdbc")
          .options(options)
          .load()
          .write()
          .option("dateFormat", "yyyy/MM/dd")
          .csv(arguments[4]);
    }
    spark.stop();
  }
}
