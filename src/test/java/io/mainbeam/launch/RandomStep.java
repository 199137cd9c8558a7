package io.mainbeam.launch;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A random piece of a pipeline that takes and gives the fields id, k, g and v, and what it does to
 * a list in plain Java.
 *
 * @param sections as in a {@code .case} file, where {@code @} stands for a prefix of the step's own
 * @param hops among its transforms, from {@code IN} to {@code @out}
 */
record RandomStep(String sections, String hops, UnaryOperator<List<RandomStep.Row>> model) {
  record Row(long id, String k, long g, Long v) {
    Row with(Long value) {
      return new Row(id, k, g, value);
    }

    String line() {
      return "%s;%s;%s;%s".formatted(id, requireNonNullElse(k, ""), g, v == null ? "" : v);
    }
  }

  private static final String BY_K = "<group><field><name>k</name></field></group>";

  static RandomStep draw(Random random) {
    int n = 1 + random.nextInt(3);
    return switch (random.nextInt(13)) {
      case 0, 1 -> sort(random.nextBoolean(), random.nextBoolean());
      case 2 ->
          one(
              "FilterRows",
              atLeast(n - 1),
              "v",
              rows -> rows.stream().filter(row -> row.g() >= n - 1).toList());
      case 3 ->
          one(
              "Unique",
              "<fields><field><name>k</name></field></fields>",
              "v",
              rows -> runs(rows).stream().map(run -> run.get(0)).toList());
      case 4 ->
          one(
              "UniqueRowsByHashSet",
              "<fields><field><name>k</name></field><field><name>g</name></field></fields>",
              "v",
              rows -> {
                Set<List<Object>> seen = new HashSet<>();
                return rows.stream()
                    .filter(row -> seen.add(Arrays.asList(row.k(), row.g())))
                    .toList();
              });
      case 5 ->
          one(
              "Sequence",
              "<valuename>w</valuename><use_counter>Y</use_counter><start_at>1</start_at><increment_by>1</increment_by><max_value>999999</max_value>",
              "w",
              rows -> each(rows, place -> place + 1L));
      case 6 -> neighbour(random.nextBoolean() ? n : -n);
      case 7 ->
          one(
              "GroupBy",
              "<all_rows>Y</all_rows>"
                  + BY_K
                  + "<fields><field><aggregate>w</aggregate><subject>g</subject><type>CUM_SUM</type></field></fields>",
              "w",
              rows ->
                  inRuns(
                      rows,
                      run ->
                          each(
                              run,
                              place ->
                                  run.subList(0, place + 1).stream().mapToLong(Row::g).sum())));
      case 8 ->
          one(
              "SampleRows",
              "<linesrange>%s..%s</linesrange>".formatted(n, 20 * n),
              "v",
              rows -> rows.stream().limit(20L * n).skip(n - 1).toList());
      case 9 ->
          new RandomStep(
              section(
                      "split",
                      "FilterRows",
                      "<send_true_to>@head</send_true_to><send_false_to>@tail</send_false_to>"
                          + atLeast(n))
                  + section("head", "Dummy", "")
                  + section("tail", "Dummy", "")
                  + section(
                      "out", "Append", "<head_name>@head</head_name><tail_name>@tail</tail_name>"),
              "IN -> @split -> @head -> @out\n@split -> @tail -> @out\n",
              rows -> rows.stream().sorted(Comparator.comparing(row -> row.g() < n)).toList());
      case 10 -> mergeRows(n, random.nextInt(4) > 0);
      case 11 ->
          one(
              "Flattener",
              "<field_name>v</field_name><fields>"
                  + "<field><name>other</name></field>".repeat(n - 1)
                  + "<field><name>w</name></field></fields>",
              "w",
              rows ->
                  Lists.partition(rows, n).stream()
                      .map(batch ->
                          Iterables.getLast(batch)
                              .with(batch.size() == n ? batch.get(n - 1).v() : null))
                      .toList());
      default ->
          new RandomStep(
              section("copy", "Dummy", "")
                  + section(
                      "step",
                      "StreamLookup",
                      "<from>@copy</from><lookup><key><name>k</name><field>k</field></key><value><name>id</name><rename>w</rename></value></lookup>")
                  + select("w"),
              "IN -> @step -> @out\nIN -> @copy -> @step\n",
              rows -> {
                Map<String, Long> last = new HashMap<>();
                rows.forEach(row -> last.put(row.k(), row.id()));
                return each(rows, place -> last.get(rows.get(place).k()));
              });
    };
  }

  private static RandomStep sort(boolean byK, boolean ascending) {
    Comparator<Row> order =
        byK
            ? Comparator.comparing(Row::k, Comparator.nullsFirst(Comparator.naturalOrder()))
            : Comparator.comparingLong(Row::g);
    return one(
        "SortRows",
        "<fields><field><name>%s</name><ascending>%s</ascending><case_sensitive>Y</case_sensitive></field></fields>"
            .formatted(byK ? "k" : "g", ascending ? "Y" : "N"),
        "v",
        rows -> rows.stream().sorted(ascending ? order : order.reversed()).toList());
  }

  /** Compares the rows with some of them in another order, and gives each its partner's id. */
  private static RandomStep mergeRows(int least, boolean byK) {
    RandomStep sort = sort(false, false);
    return new RandomStep(
        section("some", "FilterRows", atLeast(least - 1))
            + sort.sections().replace("@", "@old")
            + section("new", "SampleRows", "<linesrange>1..%s</linesrange>".formatted(40 * least))
            + section(
                "step",
                "MergeRows",
                "<reference>@oldout</reference><compare>@new</compare><flag_field>flag</flag_field>"
                    + (byK ? "<keys><key>k</key></keys>" : "")
                    + "<passthrough-fields><passthrough-field><sourceField>id</sourceField><renameTo>w</renameTo><referenceField>Y</referenceField></passthrough-field></passthrough-fields>")
            + select("w"),
        "IN -> @some -> @oldstep -> @oldout -> @step -> @out\nIN -> @new -> @step\n",
        rows -> {
          List<Row> old =
              sort.model().apply(rows.stream().filter(row -> row.g() >= least - 1).toList());
          List<Row> fresh = rows.stream().limit(40L * least).toList();
          Function<Row, String> key = row -> byK ? requireNonNullElse(row.k(), "") : "";
          List<Row> merged = new ArrayList<>();
          for (String value : rows.stream().map(key).distinct().sorted().toList()) {
            Iterator<Row> partners =
                old.stream().filter(row -> key.apply(row).equals(value)).iterator();
            fresh.stream()
                .filter(row -> key.apply(row).equals(value))
                .forEach(
                    row -> merged.add(row.with(partners.hasNext() ? partners.next().id() : null)));
            partners.forEachRemaining(row -> merged.add(row.with(row.id())));
          }
          return merged;
        });
  }

  private static RandomStep neighbour(int ahead) {
    return one(
        "AnalyticQuery",
        BY_K
            + "<fields><field><aggregate>w</aggregate><subject>v</subject><type>%s</type><valuefield>%s</valuefield></field></fields>"
                .formatted(ahead > 0 ? "LEAD" : "LAG", Math.abs(ahead)),
        "w",
        rows ->
            inRuns(
                rows,
                run ->
                    each(
                        run,
                        place ->
                            place + ahead >= 0 && place + ahead < run.size()
                                ? run.get(place + ahead).v()
                                : null)));
  }

  private static RandomStep one(
      String type, String settings, String newV, UnaryOperator<List<Row>> model) {
    return new RandomStep(
        section("step", type, settings) + select(newV), "IN -> @step -> @out\n", model);
  }

  private static String select(String newV) {
    return section(
        "out",
        "SelectValues",
        "<fields><field><name>id</name></field><field><name>k</name></field><field><name>g</name></field><field><name>%s</name><rename>v</rename></field></fields>"
            .formatted(newV));
  }

  private static String section(String name, String type, String settings) {
    return "--- transform @%s: %s\n%s\n".formatted(name, type, settings);
  }

  private static String atLeast(int least) {
    return "<compare><condition><leftvalue>g</leftvalue><function>&gt;=</function><value><type>Integer</type><text>%s</text></value></condition></compare>"
        .formatted(least);
  }

  private static List<Row> each(List<Row> rows, IntFunction<Long> value) {
    return IntStream.range(0, rows.size())
        .mapToObj(place -> rows.get(place).with(value.apply(place)))
        .toList();
  }

  private static List<Row> inRuns(List<Row> rows, UnaryOperator<List<Row>> change) {
    return runs(rows).stream().map(change).flatMap(List::stream).toList();
  }

  private static List<List<Row>> runs(List<Row> rows) {
    List<List<Row>> runs = new ArrayList<>();
    for (int place = 0; place < rows.size(); place++) {
      if (place == 0 || !Objects.equals(rows.get(place).k(), rows.get(place - 1).k())) {
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(rows.get(place));
    }
    return runs;
  }
}
