package io.mainbeam.value.mask;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.BAD_VALUE;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.ValueType;

/** What to say when a mask is wrong, or a value does not fit it. */
final class MaskErrors {
  private MaskErrors() {}

  static MainBeamException badMask(String mask, IllegalArgumentException cause) {
    return new MainBeamException(
            BAD_SETTING,
            "the mask %s is not valid: %s"
                .formatted(MainBeamException.quote(mask), cause.getMessage()))
        .withFix("correct the field's format");
  }

  static MainBeamException unreadable(String text, ValueType type, String mask) {
    return new MainBeamException(BAD_VALUE, describeFailure(text, type, mask))
        .withFix("correct the value, or the field's type or format");
  }

  static MainBeamException partlyParsed(String text, ValueType type, String mask, String reason) {
    return new MainBeamException(BAD_VALUE, describeFailure(text, type, mask) + ": " + reason);
  }

  private static String describeFailure(String text, ValueType type, String mask) {
    String withMask = mask.isEmpty() ? "" : " with the mask " + MainBeamException.quote(mask);
    return "cannot read %s as %s%s".formatted(MainBeamException.quote(text), type, withMask);
  }
}
