package io.mainbeam.bench;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/**
 * An input of the benchmark. All but the reviews and Parquet are separated by semicolons.
 *
 * @param schema its columns, in SQL that both Spark and DuckDB read
 */
record Table(String name, String files, String schema) {
  static final int WIDE_COLUMNS = 200;

  private static final String OF_ORDERS =
      "id long, cust long, day date, product string, qty long, price double, status string, st"
          + " string, note string";

  static final Table ORDERS = new Table("orders", "orders.txt", OF_ORDERS);
  static final Table SKEWED = new Table("orders", "skewed.txt", OF_ORDERS);
  static final Table SMALL_FILES = new Table("orders", "small/*.txt", OF_ORDERS);
  static final Table GZIP = new Table("orders", "gzip/*.txt.gz", OF_ORDERS);
  static final Table PARQUET = new Table("orders", "orders.parquet", OF_ORDERS);
  static final Table CUSTOMERS =
      new Table(
          "customers",
          "customers.txt",
          "cid long, last string, first string, zip string, city string, born string, street"
              + " string, nr string, sc string, state string");
  static final Table REVIEWS =
      new Table(
          "reviews",
          "reviews.csv",
          "id long, day date, author string, paid decimal(12,2), text string");
  static final Table PAYMENTS =
      new Table("payments", "payments.txt", "id long, amount string, due string, booked timestamp");
  static final Table WIDE =
      new Table(
          "wide",
          "wide.txt",
          IntStream.range(0, WIDE_COLUMNS)
              .mapToObj(place -> "c" + place + (place % 2 == 0 ? " long" : " string"))
              .collect(joining(", ")));

  /** Its one file, or the folder of its files. */
  String location() {
    return files.replaceFirst("/\\*.*", "");
  }

  boolean isQuoted() {
    return equals(REVIEWS);
  }

  /** The section of a {@code .case} file that reads it with Beam input. */
  String section() {
    return "--- read %s ${DATA}/%s: %s\n"
        .formatted(
            name,
            files,
            schema
                .replace(" long", " Integer 0")
                .replace(" date", " Date yyyy/MM/dd")
                .replace(" string", " String")
                .replace(" double", " Number 0.00"));
  }
}
