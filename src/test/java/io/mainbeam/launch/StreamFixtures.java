package io.mainbeam.launch;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.mainbeam.beam.BeamFiles;
import io.mainbeam.beam.BeamSink;
import io.mainbeam.beam.BeamSource;
import io.mainbeam.connector.message.Messages;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Plugin;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.dom4j.Element;
import org.joda.time.Instant;

/** The two ends of a stream whose arrivals and watermarks a case spells out. */
public final class StreamFixtures implements Plugin {
  @Override
  public Map<String, Class<? extends Transform>> transforms() {
    return Map.of("ScriptedStream", ScriptedStream.class, "StreamLog", StreamLog.class);
  }

  record ScriptedStream(String file) implements Transform, BeamSource<String> {
    @Override
    public Outputs bind(BindContext context) {
      return Messages.read(
          context,
          new ScriptedStream(context.variables().resolve(file)),
          List.of(Messages.Raw.text("key"), Messages.Raw.text("value")),
          errorCode());
    }

    @Override
    public String describe() {
      return "a script";
    }

    @Override
    public boolean isUnbounded() {
      return true;
    }

    @Override
    public List<PCollection<String>> read(PBegin begin, String name, Consumer<String> listener) {
      TestStream.Builder<String> script = TestStream.create(StringUtf8Coder.of());
      for (String line : assertDoesNotThrow(() -> Files.readAllLines(Path.of(file)))) {
        String[] words = line.split(" ", -1);
        script =
            words[0].equals("watermark")
                ? script.advanceWatermarkTo(Instant.ofEpochSecond(Long.parseLong(words[1])))
                : script.addElements(
                    TimestampedValue.of(line, Instant.ofEpochSecond(Long.parseLong(words[0]))));
      }
      return List.of(begin.apply(name, script.advanceWatermarkToInfinity()));
    }

    /** Latin-1, so that a case can hold a message that is not UTF-8. */
    @Override
    public void decode(String line, VectorBuilder[] fields) {
      String[] words = line.split(" ", -1);
      fields[0].addBytes(words[1].getBytes(StandardCharsets.ISO_8859_1));
      fields[1].addBytes(words[2].getBytes(StandardCharsets.ISO_8859_1));
    }
  }

  record StreamLog(String file) implements Transform, BeamSink<String> {
    @Override
    public Outputs bind(BindContext context) {
      return Messages.writeText(
          context,
          new StreamLog(context.variables().resolve(file)),
          context.input().fields().stream().map(Field::name).toList());
    }

    @Override
    public String target() {
      return file;
    }

    @Override
    public Coder<String> coder() {
      return StringUtf8Coder.of();
    }

    @Override
    public String encode(Vector[] columns, int row) {
      return Stream.of(columns).map(column -> column.getText(row)).collect(joining(";", "", "\n"));
    }

    @Override
    public void write(PCollection<String> lines, String name, Consumer<String> listener) {
      new BeamFiles().write(file, "");
      lines.apply(name, ParDo.of(new AppendFn(file)));
    }
  }

  static final class AppendFn extends DoFn<String, Void> {
    private static final long serialVersionUID = 1;
    private final String file;

    AppendFn(String file) {
      this.file = file;
    }

    @ProcessElement
    public void process(@Element String line) throws IOException {
      Files.writeString(Path.of(file), line, StandardOpenOption.APPEND);
    }
  }
}
