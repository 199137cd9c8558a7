package io.mainbeam.transform.calculate;

import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.primitives.Ints;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.function.Escapes;
import io.mainbeam.expr.function.Strings;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.Trim;
import io.mainbeam.value.Format;
import java.util.List;
import java.util.Locale;

/** Hop's "String operations": trims, pads, escapes and otherwise tidies text fields. */
@Summary(name = "String operations")
record StringOperations(@JsonProperty("fields/field") List<Operation> operations)
    implements Transform {
  private static final int NEW_FIELD_LENGTH = 100;

  record Operation(
      @JsonProperty("in_stream_name") String source,
      @JsonProperty("out_stream_name") String target,
      @JsonProperty("trim_type") String trim,
      @JsonProperty("lower_upper") String letterCase,
      @JsonProperty("padding_type") String padding,
      @JsonProperty("pad_char") String filler,
      @JsonProperty("pad_len") String padLength,
      @JsonProperty("init_cap") String initCap,
      @JsonProperty("mask_xml") String escape,
      String digits,
      @JsonProperty("remove_special_characters") String removed) {

    /** Hop applies the steps in this order. */
    Expression applyTo(Expression text, int length, Locale locale) {
      Expression padded = padded(cased(Trim.named(trim).of(text), locale), length);
      return stripped(filtered(escaped(capitalized(padded, locale))));
    }

    /** The length to pad to, or -1 for no padding. As in Hop, a non-numeric length means none. */
    int paddedLength(Variables variables) {
      if (code(padding).equals("none") || padLength.isBlank()) {
        return -1;
      }
      return requireNonNullElse(
          Ints.tryParse(variables.resolveFully(padLength).strip().replaceFirst("^\\+", "")), -1);
    }

    private Expression cased(Expression text, Locale locale) {
      return switch (code(letterCase)) {
        case "none" -> text;
        case "lower" -> Strings.lower(text, locale);
        case "upper" -> Strings.upper(text, locale);
        default ->
            throw Settings.unknownCode(
                "lower_upper", letterCase, List.of("none", "lower", "upper"));
      };
    }

    private Expression padded(Expression text, int length) {
      return switch (code(padding)) {
        case "none" -> text;
        case "left" -> Strings.pad(text, true, filler, length);
        case "right" -> Strings.pad(text, false, filler, length);
        default ->
            throw Settings.unknownCode("padding_type", padding, List.of("none", "left", "right"));
      };
    }

    private Expression capitalized(Expression text, Locale locale) {
      return switch (code(initCap)) {
        case "none", "no" -> text;
        case "yes" -> Strings.initCap(text, locale);
        default -> throw Settings.unknownCode("init_cap", initCap, List.of("no", "yes"));
      };
    }

    private Expression escaped(Expression text) {
      return switch (code(escape)) {
        case "none" -> text;
        case "escapexml" -> Escapes.escapeXml(text);
        case "unescapexml" -> Escapes.unescapeXml(text);
        case "escapehtml" -> Escapes.escapeHtml(text);
        case "unescapehtml" -> Escapes.unescapeHtml(text);
        case "escapesql" -> Escapes.escapeSql(text);
        case "cdata" -> Escapes.cdata(text, false);
        default ->
            throw Settings.unknownCode(
                "mask_xml",
                escape,
                List.of(
                    "none",
                    "escapexml",
                    "unescapexml",
                    "escapehtml",
                    "unescapehtml",
                    "escapesql",
                    "cdata"));
      };
    }

    private Expression filtered(Expression text) {
      return switch (code(digits)) {
        case "none" -> text;
        case "digits_only" -> Strings.onlyDigits(text);
        case "remove_digits" -> Strings.withoutDigits(text);
        default ->
            throw Settings.unknownCode(
                "digits", digits, List.of("none", "digits_only", "remove_digits"));
      };
    }

    private Expression stripped(Expression text) {
      return switch (code(removed)) {
        case "none" -> text;
        case "cr" -> Strings.remove(text, "\r");
        case "lf" -> Strings.remove(text, "\n");
        case "crlf" -> Strings.remove(text, "\r\n");
        case "tab" -> Strings.remove(text, "\t");
        case "espace" -> Strings.remove(text, " ");
        default ->
            throw Settings.unknownCode(
                "remove_special_characters",
                removed,
                List.of("none", "cr", "lf", "crlf", "tab", "espace"));
      };
    }

    private static String code(String setting) {
      return setting.isBlank() ? "none" : setting.strip().toLowerCase(Locale.ROOT);
    }
  }

  @Override
  public boolean reportsErrorField() {
    return false;
  }

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Projection row = new Projection(context, input);
    for (Operation operation : operations) {
      // Every line reads the incoming row, not what an earlier line made of it.
      Field source = Require.text(input.field(operation.source()));
      int length = operation.paddedLength(context.variables());
      Expression value = operation.applyTo(source.column(), length, context.conventions().locale());
      String target = context.variables().resolve(operation.target());
      if (target.isEmpty()) {
        Format format = source.format();
        row.replace(
            source.name(),
            source.name(),
            new Operand(
                value, format.withSize(Math.max(format.length(), length), format.precision())));
      } else {
        row.add(
            target,
            new Operand(
                value, context.conventions().format(STRING).withSize(NEW_FIELD_LENGTH, -1)));
      }
    }
    return row.toRows();
  }
}
