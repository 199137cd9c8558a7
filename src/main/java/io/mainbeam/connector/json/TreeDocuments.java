package io.mainbeam.connector.json;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.Option;
import com.jayway.jsonpath.spi.json.JacksonJsonNodeJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import io.mainbeam.connector.file.DocumentFile;
import io.mainbeam.connector.file.DocumentFormat;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Expander;
import java.io.IOException;

/** Holds each document in memory, where any JSON path can be followed. */
abstract class TreeDocuments extends JsonDocuments {
  private static final int LARGEST_MEGABYTES = 128;

  static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final Configuration one;
  private final Configuration many;

  private final String fixIfLarge;

  TreeDocuments(boolean missingLeafIsNull, String fixIfLarge) {
    this.fixIfLarge = fixIfLarge;
    Configuration strict =
        Configuration.builder()
            .jsonProvider(new JacksonJsonNodeJsonProvider(MAPPER))
            .mappingProvider(new JacksonMappingProvider(MAPPER))
            .options(Option.SUPPRESS_EXCEPTIONS)
            .build();
    one = missingLeafIsNull ? strict.addOptions(Option.DEFAULT_PATH_LEAF_TO_NULL) : strict;
    many = one.addOptions(Option.ALWAYS_RETURN_LIST);
  }

  static JsonPath compile(String path) {
    try {
      return JsonPath.compile(path);
    } catch (InvalidPathException | IllegalArgumentException e) {
      throw new MainBeamException(
              BAD_SETTING,
              "%s is no JSON path: %s".formatted(MainBeamException.quote(path), e.getMessage()))
          .withFix("write one such as $.orders[*].id");
    }
  }

  abstract void readTree(JsonNode document, Expander.Output out) throws IOException;

  @Override
  public void read(DocumentFile file, Expander.Output out) throws IOException {
    file.requireWithin(LARGEST_MEGABYTES, fixIfLarge);
    super.read(file, out);
  }

  @Override
  void readDocument(JsonParser parser, Expander.Output out) throws IOException {
    readTree(MAPPER.readTree(parser), out);
  }

  /** The values at a path, as an array. */
  JsonNode select(JsonPath path, JsonNode document) throws DocumentFormat.Malformed {
    try {
      // A function, such as length(), gives one value and refuses to give a list.
      boolean isFunction = path.getPath().endsWith(")");
      Object found = path.read(document, isFunction ? one : many);
      JsonNode values = found instanceof JsonNode node ? node : MAPPER.valueToTree(found);
      return isFunction ? MAPPER.createArrayNode().add(values) : values;
    } catch (JsonPathException e) {
      throw new DocumentFormat.Malformed(
          "cannot follow %s: %s".formatted(path.getPath(), e.getMessage()), "correct the path");
    }
  }
}
