package io.mainbeam.connector.file;

import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.hop.Settings;
import io.mainbeam.plan.Source;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.List;

/** Hop's "Load file content in memory": a row for each file. */
@Summary(name = "Load file content in memory", note = "A file may hold up to 256 MB.")
record LoadFileInput(DocumentInput input, Content content) implements Transform {
  private static final int LARGEST_MEGABYTES = 256;

  record Content(String encoding, @JsonProperty("IsIgnoreMissingPath") boolean skipsMissingFiles) {}

  /** One Binary cell with the bytes as they are stored. */
  private record WholeFile(FileStore files, boolean skipsEmpty) implements FileFormat {
    @Override
    public String name() {
      return "content";
    }

    @Override
    public void read(FileRange range, int[] columns, int blockRows, Source.Receiver receiver)
        throws IOException {
      FileInfo file = range.file();
      if (skipsEmpty && file.size() == 0) {
        receiver.note("empty files skipped", 1);
        return;
      }
      RowBuffer row = new RowBuffer(file.path(), List.of(BINARY), columns, blockRows, receiver);
      if (row.wanted().length > 0) {
        if (file.size() > (long) LARGEST_MEGABYTES << 20) {
          throw new IOException(
              "it passes the limit of %s MB for one value".formatted(LARGEST_MEGABYTES));
        }
        try (InputStream bytes = files.open(file.path(), 0)) {
          readInto(row.column(0).bytes(), bytes, (int) file.size());
          row.column(0).endBytes();
        }
      }
      row.endRow();
      row.flush();
    }

    /** The size is only a guess, as the file may have changed since it was listed. */
    private static void readInto(ByteSink out, InputStream bytes, int size) throws IOException {
      int wanted = size + 1;
      for (int count = wanted; count == wanted; ) {
        wanted = Math.max(wanted, out.size());
        count = bytes.readNBytes(out.reserve(wanted), out.size(), wanted);
        out.setSize(out.size() + count);
      }
    }
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static LoadFileInput of(JsonNode settings) {
    return new LoadFileInput(DocumentInput.of(settings), Settings.read(settings, Content.class));
  }

  @Override
  public Outputs bind(BindContext context) {
    DocumentInput.Origin origin = input.origin();
    FileFormat format = new WholeFile(context.files(), origin.skipsEmptyFiles());
    List<Column> cells = List.of(context.newColumn("content", BINARY));
    FileRows rows =
        origin.inField()
            ? FileRows.named(
                context,
                context.input(),
                FileColumns.pathIn(context, context.input().field(origin.field())),
                !content.skipsMissingFiles(),
                format,
                cells,
                null)
            : FileSelection.read(
                context,
                input.selection().list(context, FileChoice.Kinds.FILES, true),
                format,
                cells,
                null,
                "");
    rows.limit(origin.limit());
    rows.project(row ->
        input
            .fields()
            .forEach(field ->
                row.add(context.variables().resolve(field.name()), value(context, field, rows))));
    return input.finish(context, rows);
  }

  private Operand value(BindContext context, FileField field, FileRows rows) {
    Format format = field.format(context.conventions());
    if (field.elementType().equalsIgnoreCase("size")) {
      Operand size = new Operand(rows.file().size(), context.conventions().format(INTEGER));
      return new Operand(
          size.as(requireNonNullElse(ValueType.named(field.type()), INTEGER)), format);
    }
    Column bytes = rows.cells().get(0);
    return field.valueType() == BINARY
        ? new Operand(bytes, format)
        : field.read(decode(bytes, Charsets.chosen(context, content.encoding())), format);
  }

  private static Expression decode(Expression bytes, String charset) {
    return Calls.strict(
        "decode",
        STRING,
        () -> {
          CharsetDecoder decoder = Charset.forName(charset).newDecoder();
          return (arguments, row, out) -> {
            try {
              String text =
                  decoder
                      .decode(
                          ByteBuffer.wrap(
                              arguments[0].heap(),
                              arguments[0].start(row),
                              arguments[0].length(row)))
                      .toString();
              STRING.write(text.startsWith("\uFEFF") ? text.substring(1) : text, out);
            } catch (CharacterCodingException e) {
              throw Charsets.undecodable("the file", charset);
            }
          };
        },
        bytes);
  }
}
