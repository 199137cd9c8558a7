package io.mainbeam.hop;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.google.common.collect.Maps;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.Texts;
import java.io.IOException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Fills a record from part of one of Hop's files. An absent String is empty, an absent list is
 * empty, an absent boolean is false and an absent int is 0; a boxed or record component is null.
 */
public final class Settings {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .annotationIntrospector(new SkippingUnknown())
          .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          // An element that has only whitespace in place of its children is absent.
          .withCoercionConfig(
              LogicalType.POJO,
              record ->
                  record
                      .setAcceptBlankAsEmpty(true)
                      .setCoercion(CoercionInputShape.EmptyString, CoercionAction.AsNull))
          .withConfigOverride(
              List.class,
              list ->
                  list.setSetterInfo(
                      JsonSetter.Value.forValueNulls(
                          com.fasterxml.jackson.annotation.Nulls.AS_EMPTY,
                          com.fasterxml.jackson.annotation.Nulls.SKIP)))
          .addModule(
              new SimpleModule()
                  .addDeserializer(String.class, new Scalar<>(text -> text, ""))
                  .addDeserializer(boolean.class, new Scalar<>(Settings::isTrue, false))
                  .addDeserializer(Boolean.class, new Scalar<>(Settings::isTrue, null)))
          .build();

  private Settings() {}

  public static <T> T read(JsonNode node, Class<T> type) {
    try {
      return MAPPER.treeToValue(node.isObject() ? node : MAPPER.createObjectNode(), type);
    } catch (JsonProcessingException e) {
      String path =
          e instanceof JsonMappingException mapping
              ? mapping.getPath().stream()
                  .map(step ->
                      requireNonNullElse(step.getFieldName(), String.valueOf(step.getIndex() + 1)))
                  .collect(joining("/"))
              : "";
      String found =
          e instanceof com.fasterxml.jackson.databind.exc.InvalidFormatException invalid
              ? "cannot be " + MainBeamException.quote(String.valueOf(invalid.getValue()))
              : "is not laid out as Hop writes it";
      throw new MainBeamException(BAD_SETTING, "the setting %s %s".formatted(path, found))
          .withFix("correct it, or save it again in Hop");
    }
  }

  /** The choice that a code names, in any case; the keys are Hop's codes. */
  public static <T> T choose(String setting, String code, Map<String, T> choices) {
    return choices.entrySet().stream()
        .filter(choice -> choice.getKey().equalsIgnoreCase(code.strip()))
        .findFirst()
        .map(Map.Entry::getValue)
        .orElseThrow(() -> unknownCode(setting, code, choices.keySet()));
  }

  /** The same, where Hop's codes are the names of the constants. */
  public static <E extends Enum<E>> E choose(String setting, String code, Class<E> choices) {
    return choose(setting, code, Maps.uniqueIndex(EnumSet.allOf(choices), Enum::name));
  }

  public static MainBeamException unknownCode(
      String setting, String code, Collection<String> known) {
    return new MainBeamException(
            BAD_SETTING, "%s cannot be %s".formatted(setting, MainBeamException.quote(code)))
        .withFix("use one of " + MainBeamException.quoteAll(new TreeSet<>(known)));
  }

  private static boolean isTrue(String text) {
    return Texts.isYes(text.strip()) || text.strip().equalsIgnoreCase("t");
  }

  /** Merely allowing unknown settings would copy each of them, and a Data grid's rows are one. */
  private static final class SkippingUnknown extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public JsonIgnoreProperties.Value findPropertyIgnoralByName(
        MapperConfig<?> config, Annotated type) {
      return super.findPropertyIgnoralByName(config, type).withIgnoreUnknown();
    }
  }

  private static final class Scalar<T> extends JsonDeserializer<T> {
    private final Function<String, T> read;
    private final @Nullable T absent;

    Scalar(Function<String, T> read, @Nullable T absent) {
      this.read = read;
      this.absent = absent;
    }

    @Override
    public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
      if (parser.isExpectedStartArrayToken()) {
        // Older versions of Hop repeat some elements, with the same value or a blank one.
        JsonNode values = context.readTree(parser);
        JsonNode first = values.get(0);
        if (first != null
            && first.isTextual()
            && values
                .valueStream()
                .allMatch(value ->
                    value.equals(first) || (value.isTextual() && value.asText().isBlank()))) {
          return read.apply(first.asText());
        }
      }
      if (!parser.currentToken().isScalarValue()) {
        throw JsonMappingException.from(parser, "expected one value");
      }
      return read.apply(parser.getText());
    }

    @Override
    public @Nullable T getNullValue(DeserializationContext context) {
      return absent;
    }
  }
}
