package io.mainbeam.connector.avro;

import static com.google.common.base.Preconditions.checkArgument;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.value.ByteSink;
import java.io.IOException;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;

/** Reads one datum of some schema, and does something with it. */
interface DatumStep {
  void run(Decoder in) throws IOException;

  /** For a union, the step of whichever branch a datum takes. */
  static DatumStep byBranch(Schema schema, Function<Schema, DatumStep> steps) {
    if (!schema.isUnion()) {
      return steps.apply(schema);
    }
    DatumStep[] branches = schema.getTypes().stream().map(steps).toArray(DatumStep[]::new);
    return in -> branches[in.readIndex()].run(in);
  }

  /** One step after another, for the fields of a record. */
  static DatumStep byField(Schema record, Function<Schema.Field, DatumStep> steps) {
    DatumStep[] fields = record.getFields().stream().map(steps).toArray(DatumStep[]::new);
    return in -> {
      for (DatumStep field : fields) {
        field.run(in);
      }
    };
  }

  /** Passes over a datum. What is nested goes through {@link AvroJson}, which knows the limits. */
  static DatumStep skipping(Schema schema) {
    return byBranch(
        schema,
        branch ->
            switch (branch.getType()) {
              case NULL -> Decoder::readNull;
              case BOOLEAN -> Decoder::readBoolean;
              case INT, LONG, ENUM -> Decoder::readLong;
              case FLOAT -> Decoder::readFloat;
              case DOUBLE -> Decoder::readDouble;
              case STRING, BYTES -> in -> in.skipFixed(lengthIn(in));
              case FIXED, RECORD, ARRAY, MAP, UNION -> dropping(branch);
            });
  }

  /** Reads the length that starts a string or some bytes. */
  static int lengthIn(Decoder in) throws IOException {
    int length = in.readInt();
    checkArgument(length >= 0, "a value has a length of %s", length);
    return length;
  }

  private static DatumStep dropping(Schema schema) {
    ByteSink dropped = new ByteSink(0);
    DatumStep copy = AvroJson.copying(schema, dropped);
    return in -> {
      dropped.setSize(0);
      copy.run(in);
    };
  }
}
