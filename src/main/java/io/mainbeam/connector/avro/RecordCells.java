package io.mainbeam.connector.avro;

import static com.google.common.base.Preconditions.checkArgument;
import static io.mainbeam.value.ValueType.BINARY;
import static io.mainbeam.value.ValueType.STRING;

import com.google.common.primitives.Ints;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Turns the blocks of one range of a file into the cells of {@link AvroFormat}. */
final class RecordCells {
  private final VectorBuilder json = new VectorBuilder(ValueType.JSON, 16);
  private final VectorBuilder stored = new VectorBuilder(BINARY, 16);
  private final Vector schemaText;
  private final boolean wantsStored;
  private final DatumStep step;
  private ByteBuffer block = ByteBuffer.allocate(0);
  private BinaryDecoder in = DecoderFactory.get().binaryDecoder(block.array(), null);
  private long left;

  RecordCells(Schema schema, int[] columns) {
    schemaText = STRING.vectorOf(List.of(schema.toString()));
    wantsStored = Ints.contains(columns, AvroFormat.STORED);
    if (Ints.contains(columns, AvroFormat.JSON) || schema.getType() != Schema.Type.RECORD) {
      step = AvroJson.copying(schema, json.bytes());
    } else {
      step = DatumStep.byField(schema, field -> DatumStep.skipping(field.schema()));
    }
  }

  /** Takes the next block, once all records of the last have been added. */
  void start(ByteBuffer bytes, long records) {
    checkArgument(records > 0, "a block has %s records", records);
    block = bytes;
    left = records;
    in =
        DecoderFactory.get()
            .binaryDecoder(
                bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), in);
  }

  boolean hasMore() {
    return left > 0;
  }

  void addRecord() throws IOException {
    int before = in.inputStream().available();
    step.run(in);
    json.endBytes();
    int length = before - in.inputStream().available();
    AvroJson.checkLimits(0, length);
    if (wantsStored) {
      stored.addBytes(block.array(), block.arrayOffset() + block.limit() - before, length);
    }
    checkArgument(--left > 0 || in.isEnd(), "a block holds more than its records");
  }

  int size() {
    return json.size();
  }

  long sizeInBytes() {
    return json.sizeInBytes() + stored.sizeInBytes();
  }

  /** The cells so far, in the order of their places. */
  Vector[] build() {
    return new Vector[] {json.build(), stored.build(), schemaText.gather(new int[size()], size())};
  }

  void clear() {
    json.clear();
    stored.clear();
  }
}
