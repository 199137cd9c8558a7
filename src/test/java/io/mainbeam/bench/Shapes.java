package io.mainbeam.bench;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** Workloads that each strain one path. */
final class Shapes {
  private static final String WRITE = write("write", "${OUT}");
  private static final int ROUNDS = 14;

  private Shapes() {}

  static List<Workload> all() {
    return List.of(
        shape(
            "wide",
            "select * from wide where c0 > 100",
            Table.WIDE.section() + filter("filter", "c0", "&gt;", 100) + WRITE,
            Table.WIDE),
        masks(),
        shape(
            "many-groups",
            "select cust, status, sum(qty) from orders group by cust, status",
            Table.ORDERS.section() + sumOfQuantity("cust", "status") + WRITE,
            Table.ORDERS),
        shape(
            "skewed-join",
            "select id, qty, last, first, city, street, state from orders join customers on cust ="
                + " cid",
            Table.SKEWED.section()
                + Table.CUSTOMERS.section()
                + join("customers", "cust", "cid")
                + select("select", "id qty last first city street state")
                + WRITE,
            Table.SKEWED,
            Table.CUSTOMERS),
        largeLookup(),
        unitsByState("small-files", Table.SMALL_FILES),
        unitsByState("gzip", Table.GZIP),
        parquet(),
        sixtyTransforms(),
        twentyOutputs());
  }

  private static Workload masks() {
    return shape(
        "masks",
        "select id, format_number(to_number(amount, '9,999,999.99'), '#,##0.00'),"
            + " date_format(to_timestamp(due, 'dd-MMM-yy hh:mm a'), 'dd-MMM-yy hh:mm a'),"
            + " date_format(booked, 'yyyy-MM-dd HH:mm:ss.SSS') from payments",
        "--- read payments ${DATA}/payments.txt: id Integer 0, amount BigNumber #,##0.00, due Date"
            + " dd-MMM-yy hh:mm a, booked Timestamp yyyy-MM-dd HH:mm:ss.SSS\n"
            + WRITE,
        Table.PAYMENTS);
  }

  /** At 20 million rows the reviews take more than the heap. */
  private static Workload largeLookup() {
    return new Workload(
        "large-lookup",
        "1g",
        List.of(Table.ORDERS, Table.REVIEWS),
        "select orders.id, qty, author, text from orders left join reviews on orders.id ="
            + " reviews.id",
        Table.ORDERS.section()
            + """
            --- transform reviews: CSVInput
            <filename>${DATA}/reviews.csv</filename><separator>,</separator><enclosure>"</enclosure><header>Y</header><encoding>UTF-8</encoding>
            <fields><field><name>id</name><type>Integer</type></field>%s</fields>
            --- transform lookup: StreamLookup
            <from>reviews</from><lookup><key><name>id</name><field>id</field></key>%s</lookup>
            --- hops
            orders -> lookup -> select -> write
            reviews -> lookup
            """
                .formatted(
                    each(
                        "<field><name>%s</name><type>String</type></field>",
                        "day author paid text"),
                    each(
                        "<value><name>%1$s</name><rename>%1$s</rename><type>String</type></value>",
                        "author text"))
            + select("select", "id qty author text")
            + WRITE);
  }

  private static Workload parquet() {
    return shape(
        "parquet",
        "select id, cust, product, qty, note from orders where st = 'CA'",
        """
        --- transform name: DataGrid
        <fields><field><name>file</name></field></fields><data><line><item>${DATA}/orders.parquet</item></line></data>
        --- transform orders: ParquetFileInput
        <filename_field>file</filename_field><fields>%s%s</fields>
        --- transform filter: FilterRows
        <compare><condition><leftvalue>st</leftvalue><function>=</function><value><type>String</type><text>CA</text></value></condition></compare>
        """
                .formatted(
                    each(
                        "<field><source_field>%s</source_field><target_type>Integer</target_type></field>",
                        "id cust qty"),
                    each(
                        "<field><source_field>%s</source_field><target_type>String</target_type></field>",
                        "product st note"))
            + select("select", "id cust product qty note")
            + WRITE,
        Table.PARQUET);
  }

  /** Rounds of a calculation, a change of text, a filter and a renaming. */
  private static Workload sixtyTransforms() {
    StringBuilder sections =
        new StringBuilder(
            Table.ORDERS.section()
                + select("first", "id cust qty product")
                + filter("some", "qty", "&gt;", 0));
    String sql = "select id, cust, qty, product from orders where qty > 0";
    for (int round = 0; round < ROUNDS; round++) {
      String change = round % 2 == 0 ? "lower" : "upper";
      sections.append(
          """
          --- transform add%1$s: Calculator
          <calculation><field_name>sum</field_name><calc_type>ADD</calc_type><field_a>cust</field_a><field_b>qty</field_b><value_type>Integer</value_type></calculation>
          --- transform case%1$s: StringOperations
          <fields><field><in_stream_name>product</in_stream_name><lower_upper>%2$s</lower_upper></field></fields>
          %3$s--- transform rename%1$s: SelectValues
          <fields><field><name>id</name></field><field><name>sum</name><rename>cust</rename></field><field><name>qty</name></field><field><name>product</name></field></fields>
          """
              .formatted(round, change, filter("filter" + round, "sum", "&gt;", 50 * round)));
      sql =
          "select id, cust + qty as cust, qty, %s(product) as product from (%s) where cust + qty > %s"
              .formatted(change, sql, 50 * round);
    }
    return shape("sixty-transforms", sql, sections + WRITE, Table.ORDERS);
  }

  private static Workload twentyOutputs() {
    String states =
        Stream.of(MakeData.STATES).map(state -> state.substring(0, 2)).collect(joining(" "));
    return shape(
        "switch",
        "select id, cust, product, qty, st, st as folder from orders",
        Table.ORDERS.section()
            + select("select", "id cust product qty st")
            + "--- transform switch: SwitchCase\n<fieldname>st</fieldname><case_value_type>String</case_value_type><cases>%s</cases>\n"
                .formatted(
                    each(
                        "<case><value>%1$s</value><target_transform>%1$s</target_transform></case>",
                        states))
            + each(write("%1$s", "${OUT}/%1$s"), states)
            + "--- hops\norders -> select -> switch\n"
            + each("switch -> %s\n", states),
        Table.ORDERS);
  }

  private static Workload unitsByState(String name, Table table) {
    return shape(
        name,
        "select st, status, sum(qty) from orders group by st, status",
        table.section() + sumOfQuantity("st", "status") + WRITE,
        table);
  }

  private static Workload shape(String name, String sql, String sections, Table... tables) {
    return new Workload(name, "2g", List.of(tables), sql, sections);
  }

  private static String sumOfQuantity(String key, String otherKey) {
    return """
    --- transform group: MemoryGroupBy
    <group>%s</group><fields><field><aggregate>units</aggregate><subject>qty</subject><type>SUM</type></field></fields>
    """
        .formatted(each("<field><name>%s</name></field>", key + " " + otherKey));
  }

  private static String join(String right, String leftKey, String rightKey) {
    return """
    --- transform join: MergeJoin
    <join_type>INNER</join_type><transform1>orders</transform1><transform2>%1$s</transform2><keys_1><key>%2$s</key></keys_1><keys_2><key>%3$s</key></keys_2>
    --- hops
    orders -> join -> select -> write
    %1$s -> join
    """
        .formatted(right, leftKey, rightKey);
  }

  private static String filter(String name, String field, String function, int value) {
    return """
    --- transform %s: FilterRows
    <compare><condition><leftvalue>%s</leftvalue><function>%s</function><value><type>Integer</type><text>%s</text></value></condition></compare>
    """
        .formatted(name, field, function, value);
  }

  private static String select(String name, String fields) {
    return "--- transform %s: SelectValues\n<fields>%s</fields>\n"
        .formatted(name, each("<field><name>%s</name></field>", fields));
  }

  private static String write(String name, String folder) {
    return "--- transform %s: BeamOutput\n<output_location>%s</output_location><file_prefix>out</file_prefix><file_suffix>.csv</file_suffix>\n"
        .formatted(name, folder);
  }

  private static String each(String form, String words) {
    return Stream.of(words.split(" ")).map(form::formatted).collect(joining());
  }
}
