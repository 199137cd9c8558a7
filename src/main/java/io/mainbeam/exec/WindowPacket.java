package io.mainbeam.exec;

import static io.mainbeam.error.ErrorCode.BAD_STATE;

import io.mainbeam.error.MainBeamException;
import java.nio.ByteBuffer;

/**
 * Rows on their way to a window of a stream. Checkpoints and savepoints store this encoding.
 *
 * @param layout a digest of the rows' columns, by which a restored job knows that it can read them
 * @param key rows of one window and key meet in one call
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record WindowPacket(int layout, long start, long end, byte[] key, Packet rows) {
  private static final byte VERSION = 1;
  private static final int FIXED_BYTES = 1 + 3 * Integer.BYTES + 2 * Long.BYTES;

  public static WindowPacket decode(byte[] bytes) {
    return decode(bytes, true);
  }

  /** Leaves the rows out, which saves copying them. */
  public static WindowPacket decodeHeader(byte[] bytes) {
    return decode(bytes, false);
  }

  private static WindowPacket decode(byte[] bytes, boolean withRows) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (in.get() != VERSION) {
      throw new MainBeamException(
              BAD_STATE,
              "the job's state has the format %s, which a later release wrote".formatted(bytes[0]))
          .withFix("restore it with that release");
    }
    return new WindowPacket(
        in.getInt(),
        in.getLong(),
        in.getLong(),
        take(in, in.getInt()),
        new Packet(in.getInt(), take(in, withRows ? in.remaining() : 0)));
  }

  public byte[] encode() {
    return ByteBuffer.allocate(FIXED_BYTES + key.length + rows.bytes().length)
        .put(VERSION)
        .putInt(layout)
        .putLong(start)
        .putLong(end)
        .putInt(key.length)
        .put(key)
        .putInt(rows.tag())
        .put(rows.bytes())
        .array();
  }

  private static byte[] take(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
