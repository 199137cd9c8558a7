package io.mainbeam.connector.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.connector.file.Collected;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AvroFormatTest {
  private static final Path SAMPLE = Path.of("src/test/resources/files/kinds.avro");

  private static List<List<@Nullable Object>> read(Path file, long splitBytes) {
    return Collected.from(file, new AvroFormat(Collected.FILES), AvroFormat.TYPES, splitBytes)
        .stream()
        .map(row -> row.subList(0, 1))
        .toList();
  }

  @Test
  void readsEachRecordOnceHoweverTheFileIsSplit() {
    List<List<@Nullable Object>> whole = read(SAMPLE, 1 << 20);
    assertThat(whole).hasSize(2);
    for (int splitBytes = 1; splitBytes < 100; splitBytes += 7) {
      assertThat(read(SAMPLE, splitBytes)).isEqualTo(whole);
    }
  }

  @Test
  void readsEachBlockOnce(@TempDir Path folder) throws IOException {
    List<String> texts = IntStream.range(0, 200).mapToObj(Integer::toString).toList();
    Path file = write(folder, Schema.create(Schema.Type.STRING), texts);
    for (int splitBytes : new int[] {50, 333, 1 << 20}) {
      assertThat(read(file, splitBytes))
          .isEqualTo(texts.stream().map(text -> List.of('"' + text + '"')).toList());
    }
  }

  @Test
  void refusesARecordThatNestsTooDeeply(@TempDir Path folder) throws IOException {
    Schema link =
        SchemaBuilder.record("link")
            .fields()
            .name("next")
            .type()
            .optional()
            .type("link")
            .endRecord();
    GenericRecord chain = null;
    for (int depth = 0; depth <= 500; depth++) {
      GenericRecord outer = new GenericData.Record(link);
      outer.put(0, chain);
      chain = outer;
    }
    Path file = write(folder, link, Collections.singletonList(chain));
    assertThatThrownBy(() -> read(file, 1 << 20)).hasMessageContaining("limit of 500 levels");
  }

  @Test
  void namesAFileOfAnotherKind() {
    assertThatThrownBy(() -> read(SAMPLE.resolveSibling("kinds.parquet"), 1 << 20))
        .hasMessageContaining("kinds.parquet: it is no Avro file");
  }

  private static Path write(Path folder, Schema schema, List<?> data) throws IOException {
    Path file = folder.resolve("written.avro");
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      writer.setSyncInterval(32).create(schema, file.toFile());
      for (Object datum : data) {
        writer.append(datum);
      }
    }
    return file;
  }

  @Test
  void refusesAFileThatIsCutOff(@TempDir Path folder) throws IOException {
    byte[] whole = Files.readAllBytes(SAMPLE);
    for (int lost = 1; lost < 40; lost += 3) {
      Path file =
          Files.write(folder.resolve("cut.avro"), Arrays.copyOf(whole, whole.length - lost));
      assertThatThrownBy(() -> read(file, 1 << 20), "without %s bytes", lost)
          .hasMessageContaining(file.toString());
    }
  }
}
