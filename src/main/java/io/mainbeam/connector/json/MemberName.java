package io.mainbeam.connector.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Words;
import java.util.Arrays;

/** A member's name as JSON spells it, with its colon, ready to be copied or compared by words. */
public final class MemberName {
  private static final int PADDING = 2 * Long.BYTES;

  private final String text;
  private final byte[] bytes;
  private final byte[] afterComma;
  private final int length;

  public MemberName(String text, JsonTexts style) {
    byte[] spelt = ("," + style.quote(text) + ":").getBytes(UTF_8);
    this.text = text;
    length = spelt.length - 1;
    bytes = Arrays.copyOfRange(spelt, 1, spelt.length + PADDING);
    afterComma = Arrays.copyOf(spelt, spelt.length + PADDING);
  }

  public void putTo(ByteSink out, boolean followsMember) {
    out.put(followsMember ? afterComma : bytes, 0, followsMember ? length + 1 : length);
  }

  String text() {
    return text;
  }

  int length() {
    return length;
  }

  /** Whether it stands in some JSON, which a zero and a word's room must follow. */
  boolean standsAt(byte[] json, int start) {
    int done = 0;
    for (; length - done > Long.BYTES; done += Long.BYTES) {
      if (Words.get(json, start + done) != Words.get(bytes, done)) {
        return false;
      }
    }
    int surplusBits = (done + Long.BYTES - length) * Byte.SIZE;
    return ((Words.get(json, start + done) ^ Words.get(bytes, done)) << surplusBits) == 0;
  }
}
