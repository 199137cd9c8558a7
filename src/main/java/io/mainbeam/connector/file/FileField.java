package io.mainbeam.connector.file;

import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Conversions;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.hop.Settings;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Trim;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.Format;
import io.mainbeam.value.ValueType;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A line of the table of fields in a reader's or a writer's dialog.
 *
 * @param position where a fixed-width field starts
 * @param path where a field stands in a JSON or XML document
 */
public record FileField(
    String name,
    @JsonAlias("hopType") String type,
    @JsonProperty("format") @JsonAlias("formatMask") String mask,
    @JsonAlias("currencySymbol") String currency,
    @JsonAlias("decimalSymbol") String decimal,
    @JsonProperty("group") @JsonAlias("groupingSymbol") String grouping,
    @Nullable Integer length,
    @Nullable Integer precision,
    @JsonProperty("trim_type") @JsonAlias("trimType") String trimType,
    @JsonProperty("nullif") @JsonAlias("null_string") String nullText,
    @JsonProperty("ifnull") @JsonAlias({"if_null_value", "ifNullValue"}) String defaultText,
    String roundingType,
    @JsonProperty("repeat") boolean repeats,
    @Nullable Integer position,
    @JsonAlias({"xpath", "xPath"}) String path,
    @JsonProperty("element_type") String elementType,
    @JsonProperty("result_type") String resultType) {
  private record Schema(List<FileField> fieldDefinitions) {}

  /** A transform's own fields or, where it is set to ignore those, its schema definition's. */
  public static List<FileField> chosen(
      BindContext context, List<FileField> own, boolean ignoresOwn, String schema) {
    return ignoresOwn
        ? context
            .metadata()
            .get("schema-definition", context.variables().resolveFully(schema), Schema.class)
            .fieldDefinitions()
        : own;
  }

  /** A new String column for each field, of which a reader needs at least one. */
  public static List<Column> cells(BindContext context, List<FileField> fields) {
    return Require.some("fields", fields).stream()
        .map(field -> context.newColumn(field.name(), STRING))
        .toList();
  }

  /** A field without a type holds text. */
  public ValueType valueType() {
    return requireNonNullElse(ValueType.named(type), STRING);
  }

  /** The length, or -1. */
  public int width() {
    return requireNonNullElse(length, -1);
  }

  /** A schema definition stores the trim type as a number. */
  public Trim trim() {
    return trimType.matches("[0-3]")
        ? List.of(Trim.NONE, Trim.LEFT, Trim.RIGHT, Trim.BOTH).get(Integer.parseInt(trimType))
        : Trim.named(trimType);
  }

  /** The format of the field as it is read. */
  public Format format(Conventions conventions) {
    return restyle(conventions.format(valueType()).withMask(mask));
  }

  /**
   * Another format, with this field's size, symbols and rounding, and with its mask if it has one.
   */
  public Format restyle(Format format) {
    RoundingMode rounding =
        roundingType.isEmpty()
            ? RoundingMode.HALF_EVEN
            : Settings.choose("roundingType", roundingType, RoundingMode.class);
    return format
        .withMask(mask.isEmpty() ? format.mask() : mask)
        .withSize(width(), requireNonNullElse(precision, -1))
        .withNumbers(
            new Format.Numbers(decimal, grouping, currency, rounding, format.numbers().lenient()));
  }

  /** The value of a cell's text, trimmed and converted. */
  public Operand read(Expression cell, Format format) {
    return toOperand(() -> Conversions.fromCell(trim().of(cell), format, valueType()), format);
  }

  /** Like {@link #read}, by the stricter rules of delimited and fixed-width text. */
  public Operand readTextCell(Expression cell, Format format) {
    return toOperand(() -> Conversions.fromTextCell(trim().of(cell), format, valueType()), format);
  }

  private Operand toOperand(Supplier<Expression> conversion, Format format) {
    return Require.about("field", name, () -> new Operand(conversion.get(), format));
  }
}
