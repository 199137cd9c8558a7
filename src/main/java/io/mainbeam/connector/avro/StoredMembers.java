package io.mainbeam.connector.avro;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.connector.file.TargetField;
import io.mainbeam.connector.json.JsonKind;
import io.mainbeam.connector.json.JsonMembers;
import io.mainbeam.connector.json.JsonRow;
import io.mainbeam.connector.json.JsonTexts;
import io.mainbeam.connector.json.MemberName;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Expander;
import io.mainbeam.value.Block;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Takes values out of records as they are stored, given beside their schema, for one thread. Plain
 * values go straight to their fields. Only the others become JSON, so the results are those of
 * JSON.
 */
final class StoredMembers implements Expander.Worker {
  private final Members members;
  private final int[] wanted;
  private final MemberReader[] readers;
  private final JsonMembers parser;
  private final ByteSink json = new ByteSink(0);

  /** For each wanted field, whether the row has its value already. */
  private final boolean[] isDone;

  private final VectorBuilder[] columns;
  private BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(new byte[0], null);
  private byte[] recordBytes = {};
  private int recordEnd;
  private String schemaText = "";
  private DatumStep step = Decoder::readNull;

  StoredMembers(Members members, int[] wanted) {
    this.members = members;
    this.wanted = wanted;
    readers = members.readers(wanted);
    parser = members.parser(wanted);
    isDone = new boolean[wanted.length];
    columns = new VectorBuilder[wanted.length];
  }

  @Override
  public void expand(Block arguments, int row, Expander.Output out) {
    Vector records = arguments.columns()[0];
    turnTo(arguments.columns()[1], row);
    for (int i = 0; i < wanted.length; i++) {
      isDone[i] = false;
      columns[i] = out.column(wanted[i]);
    }
    json.setSize(0);
    recordBytes = records.heap();
    recordEnd = records.end(row);
    decoder =
        DecoderFactory.get()
            .binaryDecoder(records.heap(), records.start(row), records.length(row), decoder);
    try {
      step.run(decoder);
      addOthers();
    } catch (MainBeamException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new MainBeamException(
              BAD_VALUE,
              "the record is damaged: " + MainBeamException.quote(String.valueOf(e.getMessage())))
          .withFix("copy or write the file again");
    }
    out.endRow();
  }

  private void addOthers() throws IOException {
    JsonRow found = null;
    if (json.size() > 0) {
      json.put('}');
      found = parser.of(json.array(), 0, json.size());
    }
    for (int i = 0; i < wanted.length; i++) {
      if (isDone[i]) {
        continue;
      }
      if (found == null) {
        columns[i].addNull();
      } else {
        readers[i].add(found, wanted[i], columns[i]);
      }
    }
  }

  /** The rows of one file share the bytes of their schema. */
  private void turnTo(Vector schemas, int row) {
    boolean isShared = row > 0 && schemas.start(row) == schemas.start(row - 1);
    if (!isShared && !schemaText.equals(schemas.getText(row))) {
      schemaText = schemas.getText(row);
      step =
          compile(
              new Schema.Parser(NameValidator.NO_VALIDATION)
                  .setValidateDefaults(false)
                  .parse(schemaText));
    }
  }

  private DatumStep compile(Schema schema) {
    return DatumStep.byBranch(
        schema,
        branch -> {
          boolean isRecord = branch.getType() == Schema.Type.RECORD;
          for (TargetField.Bound field : members.fields()) {
            if (!members.ignoresMissing()
                && (!isRecord || branch.getField(field.source()) == null)) {
              return in -> {
                throw Members.missing(field);
              };
            }
          }
          return isRecord ? DatumStep.byField(branch, this::compile) : Decoder::readNull;
        });
  }

  private DatumStep compile(Schema.Field source) {
    int[] users =
        IntStream.range(0, wanted.length)
            .filter(i -> members.fields().get(wanted[i]).source().equals(source.name()))
            .toArray();
    if (users.length == 0) {
      return DatumStep.skipping(source.schema());
    }
    return DatumStep.byBranch(
        source.schema(),
        branch -> {
          DatumStep straight = users.length == 1 ? straight(branch, users[0]) : null;
          return straight == null
              ? asJson(source.name(), branch)
              : in -> {
                straight.run(in);
                isDone[users[0]] = true;
              };
        });
  }

  private @Nullable DatumStep straight(Schema source, int user) {
    ValueType type = members.fields().get(wanted[user]).type();
    return switch (source.getType()) {
      case NULL -> in -> columns[user].addNull();
      case INT, LONG ->
          (type == INTEGER || type == DATE) && AvroJson.timeOf(source) == null
              ? in -> columns[user].addLong(in.readLong())
              : null;
      case DOUBLE -> type == NUMBER ? in -> columns[user].addDouble(in.readDouble()) : null;
      case STRING -> in -> addText(in, user);
      case BOOLEAN, FLOAT, BYTES, FIXED, ENUM, RECORD, ARRAY, MAP, UNION -> null;
    };
  }

  private void addText(Decoder in, int user) throws IOException {
    int length = DatumStep.lengthIn(in);
    int start = recordEnd - decoder.inputStream().available();
    in.skipFixed(length);
    AvroJson.checkText(recordBytes, start, start + length);
    readers[user].add(JsonKind.TEXT, recordBytes, start, start + length, columns[user]);
  }

  private DatumStep asJson(String name, Schema source) {
    MemberName member = new MemberName(name, JsonTexts.MINIMAL);
    DatumStep copy = AvroJson.copying(source, json);
    return in -> {
      boolean isFirst = json.size() == 0;
      if (isFirst) {
        json.put('{');
      }
      member.putTo(json, !isFirst);
      copy.run(in);
    };
  }
}
