package io.mainbeam.connector.parquet;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static io.mainbeam.value.ValueType.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.mainbeam.connector.file.Collected;
import io.mainbeam.connector.file.NamedFileSink;
import io.mainbeam.connector.file.OutputPaths;
import io.mainbeam.connector.file.TargetField;
import io.mainbeam.exec.Commits;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParquetTest {
  private static final List<ValueType> TYPES =
      List.of(INTEGER, STRING, NUMBER, BOOLEAN, DATE, TIMESTAMP);
  private static final List<String> NAMES = List.of("i", "s", "n", "b", "d", "t");

  @TempDir Path folder;

  private final ParquetFormat format =
      new ParquetFormat(
          Collected.FILES,
          IntStream.range(0, TYPES.size())
              .mapToObj(place ->
                  new TargetField.Bound(
                      NAMES.get(place),
                      "f",
                      TYPES.get(place),
                      Conventions.ofThisJvm(name -> null).format(TYPES.get(place))))
              .toList());

  @ParameterizedTest
  @EnumSource(Codec.class)
  void readsBackWhatManyPartsWroteHoweverItIsSplit(Codec codec) {
    List<List<@Nullable Object>> rows = write(codec);
    for (long splitBytes : new long[] {700, 1 << 20}) {
      assertThat(Collected.from(folder.resolve("out"), format, TYPES, splitBytes)).isEqualTo(rows);
    }
  }

  /** The columns start with a dictionary, and keep it, outgrow it or have no use for it. */
  @Test
  void readsBackChunksOfManyPages() {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (long number = 0; number < 45_000; number++) {
      rows.add(
          Arrays.asList(
              number,
              number < 22_000 ? "few" + number % 3 : "many".repeat(20) + number,
              number % 7 == 0 ? null : number % 5 / 4.0,
              number % 3 == 0,
              Instant.ofEpochMilli(number / 100),
              null));
    }
    Sink sink = sink(Codec.SNAPPY, 1 << 25);
    Sink.Writer writer = sink.open("run");
    Lists.partition(rows, 1000).forEach(some -> writer.write(blockOf(some)));
    Commits.commit(sink, "run", List.of(writer.finish()));
    assertThat(Collected.from(folder.resolve("out"), format, TYPES, 1 << 20)).isEqualTo(rows);
  }

  @Test
  void namesAFileOfAnotherKind() throws IOException {
    Path file = Files.writeString(folder.resolve("out.parquet.gz"), "id;name\n1;a long name");
    assertThatThrownBy(() -> Collected.from(file, format, TYPES, 1 << 20))
        .hasMessageContainingAll(file + ": it is no Parquet file", "unpack it first");
  }

  @Test
  void refusesFilesThatWereJoined() throws IOException {
    write(Codec.SNAPPY);
    Path file = folder.resolve("out");
    Files.write(file, Files.readAllBytes(file), StandardOpenOption.APPEND);

    assertThatThrownBy(() -> Collected.from(file, format, TYPES, 1 << 20))
        .hasMessageContainingAll(file.toString(), "joined end to end");
  }

  @Test
  void namesADamagedFile() throws IOException {
    write(Codec.SNAPPY);
    Path file = folder.resolve("out");
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 1));
    assertThatThrownBy(() -> Collected.from(file, format, TYPES, 1 << 20))
        .hasMessageContainingAll(file.toString(), "cut off");
    whole[60]++;
    Files.write(file, whole);
    assertThatThrownBy(() -> Collected.from(file, format, TYPES, 1 << 20))
        .hasMessageContainingAll(file.toString(), "damaged");
  }

  private Sink sink(Codec codec, long groupBytes) {
    return new NamedFileSink(
        Collected.FILES,
        "parquet",
        new OutputPaths.Single(folder.resolve("out").toString()),
        new ParquetContent(NAMES, TYPES, codec, groupBytes));
  }

  private static Block blockOf(List<List<@Nullable Object>> rows) {
    return new Block(
        IntStream.range(0, TYPES.size())
            .mapToObj(place ->
                TYPES.get(place).vectorOf(rows.stream().map(row -> row.get(place)).toList()))
            .toArray(Vector[]::new),
        rows.size());
  }

  private List<List<@Nullable Object>> write(Codec codec) {
    Random random = new Random(1);
    Sink sink = sink(codec, 2000);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    while (parts.size() < 3) {
      Sink.Writer writer = sink.open("run");
      for (int count = 0; count < 200; count++) {
        List<@Nullable Object> row =
            Arrays.asList(
                random.nextLong(),
                "é" + random.nextInt(5),
                random.nextDouble(),
                random.nextBoolean(),
                Instant.ofEpochMilli(random.nextInt()),
                Instant.ofEpochSecond(random.nextInt(), 1000L * random.nextInt(1_000_000)));
        row.set(random.nextInt(row.size()), null);
        rows.add(row);
        writer.write(blockOf(List.of(row)));
      }
      parts.add(writer.finish());
    }
    Commits.commit(sink, "run", parts);
    return rows;
  }
}
