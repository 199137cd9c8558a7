package io.mainbeam.expr.function;

import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.expr.Calls;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import io.mainbeam.value.Words;
import java.util.Set;

/** Changes the case of ASCII text a word at a time, and hands on all other text. */
final class CaseChange implements Calls.RunFunction {
  private static final int LETTERS = 26;

  private final long firstChanged;
  private final long firstUnchanged;
  private final Strings.TextFunction general;
  private final boolean isPlainLocale;

  CaseChange(char firstChanged, Strings.TextFunction general) {
    this.firstChanged = Words.repeat((byte) (0x80 - firstChanged));
    this.general = general;
    firstUnchanged = Words.repeat((byte) (0x80 - firstChanged - LETTERS));
    // Turkish and Azeri take the letter i out of ASCII when its case changes.
    isPlainLocale = Set.of("ii", "II").contains(general.apply("iI"));
  }

  @Override
  public void apply(Vector[] arguments, int row, VectorBuilder out) {
    STRING.write(general.apply(arguments[0].getText(row)), out);
  }

  @Override
  public int applyRun(Vector[] arguments, int from, int to, VectorBuilder out) {
    Vector text = arguments[0];
    int row = from;
    while (isPlainLocale
        && row < to
        && !text.isNull(row)
        && change(text.heap(), text.start(row), text.end(row), out.bytes())) {
      out.endBytes();
      row++;
    }
    return row;
  }

  private boolean change(byte[] text, int start, int end, ByteSink out) {
    int before = out.size();
    for (int at = start; at < end; at += Long.BYTES) {
      long word = Words.upTo(text, at, end);
      if ((word & Words.HIGH_BITS) != 0) {
        out.setSize(before);
        return false;
      }
      // Each sum carries into a byte's top bit from its letter on; the case is the bit two below.
      long letters = (word + firstChanged) & ~(word + firstUnchanged) & Words.HIGH_BITS;
      out.putWord(word ^ letters >>> 2, Math.min(Long.BYTES, end - at));
    }
    return true;
  }
}
