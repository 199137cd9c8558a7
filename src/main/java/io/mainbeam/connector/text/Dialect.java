package io.mainbeam.connector.text;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import com.google.common.base.CharMatcher;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.Variables;
import io.mainbeam.value.Words;
import java.io.Serializable;

/**
 * The literal marks between and around cells, and before a mark that is meant as text. An empty one
 * means that there is none.
 */
record Dialect(String separator, String enclosure, String escape) implements Serializable {
  Dialect {
    String marks = separator + enclosure + escape;
    if (marks.contains("\n") || marks.contains("\r")) {
      throw new MainBeamException(
              BAD_SETTING, "a separator or an enclosure cannot hold a line break")
          .withFix("use characters that stand within a line");
    }
    if (!separator.isEmpty()
        && !enclosure.isEmpty()
        && (separator.contains(enclosure) || enclosure.contains(separator))) {
      throw new MainBeamException(
              BAD_SETTING,
              "the separator %s and the enclosure %s cannot be told apart"
                  .formatted(
                      MainBeamException.quote(separator), MainBeamException.quote(enclosure)))
          .withFix("change one of them, or leave the enclosure empty");
    }
  }

  Dialect(String separator, String enclosure) {
    this(separator, enclosure, "");
  }

  /** The dialect of a reader's settings, in which {@code \t} stands for a tab. */
  static Dialect forReading(
      Variables variables, String separator, String enclosure, String escape) {
    String between = variables.resolveFully(separator);
    if (between.isEmpty()) {
      throw new MainBeamException(BAD_SETTING, "it needs a separator")
          .withFix("set the text that stands between cells");
    }
    String around = variables.resolveFully(enclosure);
    String before = variables.resolveFully(escape);
    return new Dialect(
        between.equals("\\t") ? "\t" : between, around, before.equals(around) ? "" : before);
  }

  /** Takes each line for one cell. Its escape is never met, but keeps {@link #isAscii} the same. */
  Dialect forWholeLines() {
    return new Dialect("", "", isAscii() ? "" : "\uFFFF");
  }

  boolean isAscii() {
    return CharMatcher.ascii().matchesAllOf(separator + enclosure + escape);
  }

  boolean isDelimited() {
    return !separator.isEmpty();
  }

  boolean encloses() {
    return !enclosure.isEmpty();
  }

  static boolean isLineBreak(byte value) {
    return value == '\n' || value == '\r';
  }

  /**
   * Marks the bytes of a word that may be line breaks: one test finds both, and a few rare others.
   */
  static long possibleLineBreaks(long word) {
    return Words.below(word, Words.repeat((byte) ('\r' + 1)));
  }
}
