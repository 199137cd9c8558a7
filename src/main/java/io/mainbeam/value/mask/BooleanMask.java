package io.mainbeam.value.mask;

import io.mainbeam.value.Format;
import java.util.Optional;

/** The texts of a Boolean's two values, from a mask such as {@code yes/no}. */
record BooleanMask(String trueText, String falseText) {
  /** Empty unless {@code mask} is two different texts around one slash, as Hop requires. */
  static Optional<BooleanMask> parse(String mask) {
    String[] texts = mask.split("/", -1);
    if (texts.length != 2) {
      return Optional.empty();
    }
    String trueText = texts[0].trim();
    String falseText = texts[1].trim();
    return trueText.isEmpty() || falseText.isEmpty() || trueText.equalsIgnoreCase(falseText)
        ? Optional.empty()
        : Optional.of(new BooleanMask(trueText, falseText));
  }

  /** The format's mask. Without one, the format's length selects the texts. */
  static BooleanMask forWriting(Format format) {
    return parse(format.mask())
        .orElse(
            format.length() >= 3 ? new BooleanMask("true", "false") : new BooleanMask("Y", "N"));
  }

  String formatValue(boolean value) {
    return value ? trueText : falseText;
  }

  /** Empty if {@code text} is neither of the mask's texts, ignoring case and whitespace. */
  Optional<Boolean> parseValue(String text) {
    String trimmed = text.trim();
    if (trimmed.equalsIgnoreCase(trueText)) {
      return Optional.of(true);
    }
    return trimmed.equalsIgnoreCase(falseText) ? Optional.of(false) : Optional.empty();
  }
}
