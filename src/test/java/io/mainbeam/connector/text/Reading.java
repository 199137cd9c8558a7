package io.mainbeam.connector.text;

import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.beam.BeamFiles;
import io.mainbeam.connector.file.FileList;
import io.mainbeam.connector.file.FileSource;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Block;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that a source gives when it is read split by split. */
final class Reading implements Source.Receiver {
  static final FileStore FILES = new BeamFiles();

  final List<List<@Nullable String>> rows = new ArrayList<>();
  final List<Long> positions = new ArrayList<>();
  final Map<String, Long> notes = new TreeMap<>();

  /** Reads the given cells, and the position. */
  Reading(FileSource source, long splitBytes, int blockRows, int... cells) {
    int[] columns =
        IntStream.concat(
                Arrays.stream(cells), IntStream.of(source.width() + FileSource.FILE_COLUMNS))
            .toArray();
    source.split(splitBytes).forEach(split -> split.read(columns, blockRows, this));
  }

  static FileSource source(String pattern, TextLayout layout) {
    return new FileSource(
        pattern,
        FileList.matching(FILES, pattern).found(),
        new TextFormat(FILES, layout),
        layout.fields().size());
  }

  static List<TextField> fields(ValueType... types) {
    Conventions conventions = Conventions.ofThisJvm(name -> null);
    return IntStream.range(0, types.length)
        .mapToObj(i ->
            new TextField(
                "f" + i, types[i], conventions.format(STRING), conventions.format(types[i])))
        .toList();
  }

  @Override
  public void accept(Block block) {
    int width = block.columns().length - 1;
    for (int row = 0; row < block.size(); row++) {
      List<@Nullable String> cells = new ArrayList<>();
      for (Vector column : Arrays.copyOf(block.columns(), width)) {
        cells.add(column.isNull(row) ? null : column.getText(row));
      }
      rows.add(cells);
      positions.add(block.columns()[width].getLong(row));
    }
  }

  @Override
  public void note(String what, long count) {
    notes.merge(what, count, Long::sum);
  }
}
