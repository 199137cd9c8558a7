package io.mainbeam.transform.replace;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Unshown;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Hop's "Set field value to a constant". */
@Summary(name = "Set field value to a constant")
record SetValueConstant(
    @JsonProperty("fields/field") List<NewValue> lines,
    @JsonProperty("usevar") boolean usesVariables)
    implements Transform {
  @Override
  public String errorCode() {
    return "SVC001";
  }

  @Override
  public boolean reportsErrorField() {
    return false;
  }

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Projection row = new Projection(context, input);
    Set<Field> seen = new HashSet<>();
    for (NewValue line : Require.some("field", lines)) {
      Field field = input.field(line.name());
      if (!seen.add(field)) {
        throw new MainBeamException(
                BAD_SETTING,
                "the field %s is set twice".formatted(MainBeamException.quote(field.name())))
            .withFix("list it once");
      }
      Literal value =
          Require.about(
              "the value for",
              field.name(),
              () -> (usesVariables ? line.resolved(context.variables()) : line).valueFor(field));
      row.replace(
          field.name(),
          field.name(),
          field.operand().with(usesVariables ? Unshown.as(line.value(), value) : value));
    }
    return row.toRows();
  }
}
