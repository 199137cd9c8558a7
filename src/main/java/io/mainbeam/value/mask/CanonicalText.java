package io.mainbeam.value.mask;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.net.InetAddresses;
import io.mainbeam.value.ValueType;
import java.util.Locale;
import java.util.regex.Pattern;

/** The types that are held as text, each in one spelling, so that equal values have equal bytes. */
final class CanonicalText {
  private static final Pattern UUID_SYNTAX =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private CanonicalText() {}

  /** Never asks a name server: its answers would differ between workers, and leak the data. */
  static String address(String text) {
    if (!InetAddresses.isInetAddress(text.strip())) {
      throw MaskErrors.unreadable(text, ValueType.INTERNET_ADDRESS, "")
          .withFix("give an IPv4 or IPv6 address; host names are not looked up");
    }
    return InetAddresses.forString(text.strip()).getHostAddress();
  }

  static String uuid(String text) {
    if (!UUID_SYNTAX.matcher(text.strip()).matches()) {
      throw MaskErrors.unreadable(text, ValueType.UUID, "");
    }
    return text.strip().toLowerCase(Locale.ROOT);
  }

  static String json(String text) {
    try {
      return JSON.writeValueAsString(JSON.readTree(text));
    } catch (JsonProcessingException e) {
      throw MaskErrors.unreadable(text, ValueType.JSON, "");
    }
  }
}
