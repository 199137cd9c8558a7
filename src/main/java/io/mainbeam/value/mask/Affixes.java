package io.mainbeam.value.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.value.Words;
import java.text.DecimalFormat;

/** The text before and after the digits of a number with one sign. */
final class Affixes {
  final byte[] prefix;
  final byte[] suffix;

  private Affixes(String prefix, String suffix) {
    this.prefix = prefix.getBytes(UTF_8);
    this.suffix = suffix.getBytes(UTF_8);
  }

  static Affixes positive(DecimalFormat mask) {
    return new Affixes(mask.getPositivePrefix(), mask.getPositiveSuffix());
  }

  static Affixes negative(DecimalFormat mask) {
    return new Affixes(mask.getNegativePrefix(), mask.getNegativeSuffix());
  }

  boolean areEmpty() {
    return prefix.length + suffix.length == 0;
  }

  /** Whether they stand around some other text. */
  boolean surround(byte[] text, int start, int end) {
    return end - start > prefix.length + suffix.length
        && Words.startsWith(text, start, end, prefix)
        && Words.startsWith(text, end - suffix.length, end, suffix);
  }
}
