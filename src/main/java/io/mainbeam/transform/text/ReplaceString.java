package io.mainbeam.transform.text;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.Unshown;
import io.mainbeam.expr.text.Patterns;
import io.mainbeam.expr.text.Replacements;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;
import java.util.regex.Pattern;

/** Hop's "Replace in string". Each line sees what the earlier ones made of its fields. */
@Summary(name = "Replace in string")
record ReplaceString(@JsonProperty("fields/field") List<Line> lines) implements Transform {
  record Line(
      @JsonProperty("in_stream_name") String source,
      @JsonProperty("out_stream_name") String target,
      @JsonProperty("use_regex") boolean isRegex,
      @JsonProperty("replace_string") String sought,
      @JsonProperty("replace_by_string") String replacement,
      @JsonProperty("set_empty_string") boolean deletes,
      @JsonProperty("replace_field_by_string") String replacementField,
      @JsonProperty("whole_word") boolean wholeWord,
      @JsonProperty("case_sensitive") boolean caseSensitive,
      @JsonProperty("is_unicode") boolean unicode) {
    Expression applyTo(Expression text, Projection row, Variables variables) {
      String search = variables.resolve(sought);
      if (search.isEmpty()) {
        throw new MainBeamException(BAD_SETTING, "there is nothing to search for")
            .withFix("fill in \"Search\", or delete the line");
      }
      String constant = deletes ? "" : variables.resolve(replacement);
      boolean isConstant = deletes || replacementField.isEmpty();
      Expression by =
          isConstant
              ? Unshown.as(deletes ? "" : replacement, Literal.of(constant))
              : row.field(replacementField).operand().as(STRING);
      // Even without a regular expression, Hop lets $0 stand for what was found.
      boolean refersToGroups = isRegex || (isConstant && constant.contains("$0"));
      if (!refersToGroups && !wholeWord && (caseSensitive || !unicode)) {
        return Replacements.plain(text, Literal.of(search), by, !caseSensitive);
      }
      String regex = isRegex ? search : Pattern.quote(search);
      int flags =
          (caseSensitive ? 0 : Pattern.CASE_INSENSITIVE)
              | (unicode ? Pattern.UNICODE_CHARACTER_CLASS : 0);
      return Replacements.matching(
          text,
          Patterns.compile(wholeWord ? "\\b" + regex + "\\b" : regex, flags),
          by,
          refersToGroups);
    }
  }

  @Override
  public boolean reportsErrorField() {
    return false;
  }

  @Override
  public Outputs bind(BindContext context) {
    Projection row = new Projection(context, context.input());
    for (Line line : lines) {
      Field source = Require.text(row.field(line.source()));
      Expression value =
          Require.about(
              "the field",
              source.name(),
              () -> line.applyTo(source.column(), row, context.variables()));
      String target = context.variables().resolve(line.target());
      if (target.isEmpty()) {
        row.replace(source.name(), source.name(), source.operand().with(value));
      } else {
        row.add(
            target,
            new Operand(
                value,
                context.conventions().format(STRING).withCharset(source.format().charset())));
      }
    }
    return row.toRows();
  }
}
