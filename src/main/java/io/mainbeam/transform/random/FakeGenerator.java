package io.mainbeam.transform.random;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.NUMBER;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.hop.Settings;
import io.mainbeam.value.ValueType;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.datafaker.Faker;
import net.datafaker.providers.base.AbstractProvider;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** One method of one of Datafaker's providers, with its arguments. */
record FakeGenerator(String category, String topic, List<Argument> arguments)
    implements Serializable {
  /** The categories that Hop's editor does not save under the library's name. */
  private static final Map<String, String> CATEGORIES =
      Map.of("dateandtime", "date", "elder", "elderscrolls", "crypto", "hashing");

  /** Topics that pipelines name as the library did before it moved them. */
  private static final Map<String, String> MOVED =
      Map.of(
          "name.bloodGroup", "bloodtype.bloodGroup",
          "internet.avatar", "avatar.image",
          "internet.userAgentAny", "internet.userAgent",
          "address.firstName", "name.firstName",
          "address.lastName", "name.lastName",
          "commerce.color", "color.name",
          "hitchhikersguidetothegalaxy.specie", "hitchhikersguidetothegalaxy.species",
          "startrek.specie", "startrek.species");

  /** The type is a primitive's name, "string", or the name of a class. */
  record Argument(String type, String value) implements Serializable {
    boolean fits(Class<?> parameter) {
      return type.equals(parameter == String.class ? "string" : parameter.getName());
    }

    Object as(Class<?> parameter) {
      String text = value.strip();
      try {
        return switch (type) {
          case "int" -> Integer.valueOf(text);
          case "long" -> Long.valueOf(text);
          case "short" -> Short.valueOf(text);
          case "byte" -> Byte.valueOf(text);
          case "double" -> Double.valueOf(text);
          case "float" -> Float.valueOf(text);
          case "boolean" -> Boolean.valueOf(text);
          case "char" -> Character.valueOf(text.isEmpty() ? ' ' : text.charAt(0));
          default ->
              parameter.isEnum()
                  ? Settings.choose(
                      "an argument",
                      text,
                      Stream.of(parameter.getEnumConstants())
                          .collect(
                              Collectors.toMap(
                                  constant -> ((Enum<?>) constant).name(), constant -> constant)))
                  : value;
        };
      } catch (NumberFormatException e) {
        throw new MainBeamException(
                BAD_SETTING,
                "an argument of type %s cannot be %s"
                    .formatted(type, MainBeamException.quote(value)))
            .withFix("give a number");
      }
    }
  }

  static FakeGenerator named(String category, String topic, List<Argument> arguments) {
    String lower = category.toLowerCase(Locale.ROOT);
    String path = CATEGORIES.getOrDefault(lower, lower) + "." + topic;
    String current = MOVED.getOrDefault(path, path);
    int dot = current.indexOf('.');
    return new FakeGenerator(current.substring(0, dot), current.substring(dot + 1), arguments);
  }

  /** The value that the generator makes from each row's seed. */
  Expression of(Expression seed, Locale locale, ZoneId zone) {
    Method method = method();
    ValueType type = typeOf(method.getReturnType());
    valuesFor(method);
    return Calls.strict(
        "fake_" + category + "_" + topic, type, () -> start(type, locale, zone), seed);
  }

  private Calls.RowFunction start(ValueType type, Locale locale, ZoneId zone) {
    SoloFaker solo = new SoloFaker(locale);
    Object provider = requireNonNull(invoke(accessor(), solo.faker(), new Object[0]));
    Method method = method();
    Object[] values = valuesFor(method);
    return (seeds, row, out) -> {
      solo.seed(seeds[0].getLong(row));
      Object made = invoke(method, provider, values);
      type.write(made == null ? null : boxed(made, type, zone), out);
    };
  }

  private Method accessor() {
    return Stream.of(Faker.class.getMethods())
        .filter(method ->
            method.getName().equalsIgnoreCase(category)
                && method.getParameterCount() == 0
                && AbstractProvider.class.isAssignableFrom(method.getReturnType()))
        .findFirst()
        .orElseThrow(() -> unknown("category " + MainBeamException.quote(category)));
  }

  private Method method() {
    return Stream.of(accessor().getReturnType().getMethods())
        .filter(method ->
            method.getName().equals(topic)
                && method.getDeclaringClass() != Object.class
                && method.getParameterCount() == arguments.size())
        .filter(method ->
            IntStream.range(0, arguments.size())
                .allMatch(place -> arguments.get(place).fits(method.getParameterTypes()[place])))
        .findFirst()
        .orElseThrow(() ->
            unknown(
                "topic %s with the arguments %s"
                    .formatted(
                        MainBeamException.quote(category + "." + topic),
                        arguments.stream().map(Argument::type).toList())));
  }

  private Object[] valuesFor(Method method) {
    return IntStream.range(0, arguments.size())
        .mapToObj(place -> arguments.get(place).as(method.getParameterTypes()[place]))
        .toArray();
  }

  private @Nullable Object invoke(Method method, Object target, Object[] values) {
    try {
      return method.invoke(target, values);
    } catch (InvocationTargetException | IllegalAccessException | IllegalArgumentException e) {
      throw new MainBeamException(
              BAD_VALUE,
              "%s.%s made no value: %s"
                  .formatted(
                      category,
                      topic,
                      MainBeamException.withoutControls(
                          requireNonNullElse(e.getCause(), e).toString())))
          .withFix("check its arguments, or choose another locale");
    }
  }

  private ValueType typeOf(Class<?> returned) {
    Class<?> boxed = ClassUtils.primitiveToWrapper(returned);
    if (CharSequence.class.isAssignableFrom(boxed) || boxed == Character.class || boxed.isEnum()) {
      return STRING;
    }
    if (Number.class.isAssignableFrom(boxed)) {
      return boxed == Double.class || boxed == Float.class || boxed == BigDecimal.class
          ? NUMBER
          : INTEGER;
    }
    if (boxed == Boolean.class) {
      return BOOLEAN;
    }
    if (Date.class.isAssignableFrom(boxed)
        || boxed == LocalDate.class
        || boxed == LocalDateTime.class
        || boxed == Instant.class) {
      return DATE;
    }
    throw unknown(
        "topic %s whose values fit a field"
            .formatted(MainBeamException.quote(category + "." + topic)));
  }

  private static Object boxed(Object made, ValueType type, ZoneId zone) {
    if (made instanceof Number number) {
      return type == INTEGER ? (Object) number.longValue() : (Object) number.doubleValue();
    }
    if (made instanceof LocalDate day) {
      return day.atStartOfDay(zone).toInstant();
    }
    if (made instanceof LocalDateTime time) {
      return time.atZone(zone).toInstant();
    }
    if (made instanceof Date date) {
      return date.toInstant();
    }
    return type == STRING ? made.toString() : made;
  }

  private static MainBeamException unknown(String what) {
    return new MainBeamException(BAD_SETTING, "the library of fake data has no " + what)
        .withFix("choose the generator again in Hop");
  }
}
