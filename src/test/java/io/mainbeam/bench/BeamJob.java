package io.mainbeam.bench;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TypeDescriptors;

/** The baseline in hand-written Beam, on the Spark runner: WORKLOAD DATA OUT. */
public final class BeamJob {
  private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("yyyy/MM/dd");

  private BeamJob() {}

  public static void main(String[] arguments) {
    Pipeline pipeline =
        Pipeline.create(PipelineOptionsFactory.fromArgs("--runner=SparkRunner").create());
    PCollection<String> orders =
        pipeline.apply("Orders", TextIO.read().from(arguments[1] + "/orders.txt"));
    PCollection<String> lines =
        switch (arguments[0]) {
          case "filter" ->
              orders.apply(FlatMapElements.into(TypeDescriptors.strings()).via(BeamJob::filter));
          case "derive" ->
              orders.apply(MapElements.into(TypeDescriptors.strings()).via(BeamJob::derive));
          case "aggregate" -> aggregate(orders);
          default ->
              join(
                  orders,
                  pipeline.apply("Customers", TextIO.read().from(arguments[1] + "/customers.txt")));
        };
    lines.apply(TextIO.write().to(arguments[2] + "/out"));
    pipeline.run().waitUntilFinish();
  }

  private static List<String> filter(String line) {
    String[] cells = cells(line);
    return cells[7].equals("CA")
        ? List.of(String.join(",", cells[0], cells[1], cells[3], cells[4], cells[6]))
        : List.of();
  }

  private static String derive(String line) {
    String[] cells = cells(line);
    LocalDate day = LocalDate.parse(cells[2], DAY);
    return String.join(
        ",",
        cells[0],
        cells[1],
        DAY.format(day),
        cells[3],
        money(cents(cells[5]) * Long.parseLong(cells[4])),
        cells[6].toUpperCase(Locale.ROOT),
        String.valueOf(day.getYear()));
  }

  private static PCollection<String> aggregate(PCollection<String> orders) {
    var totals =
        TypeDescriptors.kvs(
            TypeDescriptors.strings(), TypeDescriptors.lists(TypeDescriptors.longs()));
    return orders
        .apply(
            "Key",
            MapElements.into(totals)
                .via(line -> {
                  String[] cells = cells(line);
                  return KV.of(
                      cells[3] + "," + cells[7],
                      List.of(Long.parseLong(cells[4]), 1L, cents(cells[5])));
                }))
        .apply(Combine.<String, List<Long>, List<Long>>perKey(new Totals()))
        .apply(
            "Format",
            MapElements.into(TypeDescriptors.strings())
                .via(group ->
                    group.getKey()
                        + ","
                        + group.getValue().get(0)
                        + ","
                        + group.getValue().get(1)
                        + ","
                        + money(group.getValue().get(2))));
  }

  private static PCollection<String> join(
      PCollection<String> orders, PCollection<String> customers) {
    TupleTag<String> order = new TupleTag<>("order");
    TupleTag<String> customer = new TupleTag<>("customer");
    return KeyedPCollectionTuple.of(
            order, keyed("Key orders", orders, 1, cells -> cells[0] + "," + cells[4]))
        .and(customer, keyed("Key customers", customers, 0, cells -> cells[1] + "," + cells[4]))
        .apply(CoGroupByKey.create())
        .apply(
            FlatMapElements.into(TypeDescriptors.strings())
                .via(group -> {
                  List<String> pairs = new ArrayList<>();
                  for (String right : group.getValue().getAll(customer)) {
                    group.getValue().getAll(order).forEach(left -> pairs.add(left + "," + right));
                  }
                  return pairs;
                }));
  }

  private static PCollection<KV<Long, String>> keyed(
      String name,
      PCollection<String> lines,
      int key,
      SerializableFunction<String[], String> value) {
    return lines.apply(
        name,
        MapElements.into(TypeDescriptors.kvs(TypeDescriptors.longs(), TypeDescriptors.strings()))
            .via(line -> {
              String[] cells = cells(line);
              return KV.of(Long.parseLong(cells[key]), value.apply(cells));
            }));
  }

  private static String[] cells(String line) {
    return line.split(";", -1);
  }

  private static long cents(String price) {
    return Math.round(Double.parseDouble(price) * 100);
  }

  private static String money(long cents) {
    return BigDecimal.valueOf(cents, 2).toPlainString();
  }

  /** Units, orders and the top price. */
  private static final class Totals extends Combine.BinaryCombineFn<List<Long>> {
    private static final long serialVersionUID = 1;

    @Override
    public List<Long> apply(List<Long> left, List<Long> right) {
      return List.of(
          left.get(0) + right.get(0),
          left.get(1) + right.get(1),
          Math.max(left.get(2), right.get(2)));
    }

    @Override
    public Coder<List<Long>> getDefaultOutputCoder(
        org.apache.beam.sdk.coders.CoderRegistry registry, Coder<List<Long>> input) {
      return input;
    }
  }
}
