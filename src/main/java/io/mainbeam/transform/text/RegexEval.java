package io.mainbeam.transform.text;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.predicate.Logic;
import io.mainbeam.expr.text.Patterns;
import io.mainbeam.expr.text.Pieces;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Hop's "Regex evaluation": whether a pattern matches the whole of a field, and the groups that it
 * captures.
 */
@Summary(name = "Regex evaluation")
record RegexEval(
    @JsonProperty("script") String regex,
    @JsonProperty("matcher") String source,
    @JsonProperty("resultfieldname") String result,
    @JsonProperty("usevar") boolean usesVariables,
    @JsonProperty("allowcapturegroups") boolean captures,
    @JsonProperty("replacefields") @Nullable Boolean replaces,
    @JsonProperty("canoneq") boolean canonical,
    @JsonProperty("caseinsensitive") boolean ignoresCase,
    @JsonProperty("comment") boolean comments,
    @JsonProperty("dotall") boolean dotAll,
    boolean multiline,
    boolean unicode,
    boolean unix,
    @JsonProperty("fields/field") List<PieceField> fields)
    implements Transform {
  @Override
  public String errorCode() {
    return "REGEX001";
  }

  @Override
  public boolean reportsErrorField() {
    return false;
  }

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Pattern pattern =
        Patterns.compile(usesVariables ? context.variables().resolve(regex) : regex, flags());
    Operand subject = input.field(source).operand();
    Expression text = subject.with(subject.as(STRING)).comparable();
    Projection row = new Projection(context, input);
    Column groups = row.compute(source, Pieces.groups(text, pattern));
    String name = context.variables().resolve(result);
    if (!captures || !name.isEmpty()) {
      put(
          row,
          replaced(input, name),
          Require.name("the result field", name),
          new Operand(Logic.not(Nulls.isNull(groups)), context.conventions().format(BOOLEAN)));
    }
    int count = pattern.matcher("").groupCount();
    if (captures && count != fields.size()) {
      throw new MainBeamException(
              BAD_SETTING,
              "the regular expression has %s groups, but %s fields are listed"
                  .formatted(count, fields.size()))
          .withFix("list a field for each group, and write (?:...) for a group that needs none");
    }
    for (int place = 0; captures && place < count; place++) {
      PieceField field = fields.get(place);
      if (!field.name().isEmpty()) {
        Field old = replaced(input, field.name());
        Expression kept = old == null ? Literal.nullOf(STRING) : old.operand().as(STRING);
        Expression piece = Pieces.at(groups, place);
        Operand value =
            field.read(old == null ? piece : Nulls.coalesce(piece, kept), context.conventions());
        // Hop gives no fallback where there was nothing to match.
        put(
            row,
            old,
            field.name(),
            field.fallback().isEmpty()
                ? value
                : value.with(
                    new If(
                        Nulls.isNull(text),
                        value.with(kept).as(value.type()),
                        value.expression())));
      }
    }
    return row.toRows();
  }

  private @Nullable Field replaced(Rows input, String name) {
    return Boolean.TRUE.equals(replaces) ? input.find(name).orElse(null) : null;
  }

  private static void put(Projection row, @Nullable Field old, String name, Operand value) {
    if (old == null) {
      row.add(name, value);
    } else {
      row.replace(old.name(), old.name(), value);
    }
  }

  private int flags() {
    return (canonical ? Pattern.CANON_EQ : 0)
        | (ignoresCase ? Pattern.CASE_INSENSITIVE : 0)
        | (comments ? Pattern.COMMENTS : 0)
        | (dotAll ? Pattern.DOTALL : 0)
        | (multiline ? Pattern.MULTILINE : 0)
        | (unicode ? Pattern.UNICODE_CASE : 0)
        | (unix ? Pattern.UNIX_LINES : 0);
  }
}
