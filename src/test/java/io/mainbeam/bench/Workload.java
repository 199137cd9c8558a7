package io.mainbeam.bench;

import java.util.List;
import java.util.stream.Stream;

/**
 * A job, for MainBeam and in SQL.
 *
 * @param sections the pipeline as a {@code .case} file, or empty if it is {@code bench/NAME.hpl}
 */
record Workload(String name, String heap, List<Table> tables, String sql, String sections) {
  /** Those that Hop's launcher can run, and that hand-written Beam has. */
  static final List<Workload> CLASSIC =
      List.of(
          classic(
              "filter",
              "select id, cust, product, qty, status from orders where st = 'CA'",
              Table.ORDERS),
          classic(
              "derive",
              "select id, cust, day, product, cast(price * qty as decimal(12, 2)), upper(status),"
                  + " year(day) from orders",
              Table.ORDERS),
          classic(
              "aggregate",
              "select product, st, sum(qty), count(id), cast(max(price) as decimal(12, 2)) from"
                  + " orders group by product, st",
              Table.ORDERS),
          classic(
              "join",
              "select id, qty, last, city from orders join customers on cust = cid",
              Table.ORDERS,
              Table.CUSTOMERS));

  static final Workload QUOTED =
      new Workload("quoted-csv", "2g", List.of(Table.REVIEWS), "select * from reviews", "");

  private static final List<Workload> ORDERED =
      List.of(
          new Workload(
              "sort",
              "2g",
              List.of(Table.ORDERS),
              "select id, cust, day, product, qty, status from orders order by day, cust, id",
              ""),
          new Workload(
              "running-total",
              "2g",
              List.of(Table.ORDERS),
              "select id, cust, day, qty, sum(qty) over (partition by cust order by day, id rows"
                  + " unbounded preceding) from orders order by cust, day, id",
              ""),
          QUOTED);

  static List<Workload> all() {
    return Stream.of(CLASSIC, ORDERED, Shapes.all()).flatMap(List::stream).toList();
  }

  static Workload named(String name) {
    return all().stream()
        .filter(workload -> workload.name.equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no workload " + name));
  }

  boolean isOrdered() {
    return ORDERED.contains(this);
  }

  /** Whether each state's rows go to a folder of their own. */
  boolean isPartitioned() {
    return name.equals("switch");
  }

  private static Workload classic(String name, String sql, Table... tables) {
    return new Workload(name, "4g", List.of(tables), sql, "");
  }
}
