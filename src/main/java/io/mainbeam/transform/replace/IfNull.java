package io.mainbeam.transform.replace;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Unshown;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ValueType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Hop's "If null": fills the listed fields, those of the listed types, or all. */
@Summary(name = "If null")
record IfNull(
    @JsonProperty("selectFields") boolean byField,
    @JsonProperty("fields/field") List<NewValue> fields,
    @JsonProperty("selectValuesType") boolean byType,
    @JsonProperty("valuetypes/valuetype") List<NewValue> types,
    @JsonProperty("replaceAllByValue") String value,
    @JsonProperty("replaceAllMask") String dateMask,
    @JsonProperty("setEmptyStringAll") boolean empty)
    implements Transform {
  @Override
  public String errorCode() {
    return "IFNULL001";
  }

  @Override
  public boolean reportsErrorField() {
    return false;
  }

  @Override
  public Outputs bind(BindContext context) {
    Projection row = new Projection(context, context.input());
    if (byField) {
      Require.some("field", fields)
          .forEach(line -> fill(row, row.field(line.name()), line, context));
    } else if (byType) {
      Map<String, NewValue> lines = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      Require.some("type", types)
          .forEach(line -> lines.put(String.valueOf(ValueType.named(line.name())), line));
      for (Field field : row.fields()) {
        NewValue line = lines.get(field.type().toString());
        if (line != null) {
          fill(row, field, line, context);
        }
      }
    } else {
      row.fields()
          .forEach(field ->
              fill(
                  row,
                  field,
                  new NewValue(
                      field.name(), value, field.type().isTemporal() ? dateMask : "", empty),
                  context));
    }
    return row.toRows();
  }

  private static void fill(Projection row, Field field, NewValue line, BindContext context) {
    Expression present = field.operand().comparable();
    Expression filled;
    try {
      filled =
          Nulls.coalesce(
              present,
              Unshown.as(line.value(), line.resolved(context.variables()).valueFor(field)));
    } catch (MainBeamException misfit) {
      // One value for fields of many types need not fit those that are never null.
      filled =
          Calls.seeingNulls(
              "never_null",
              field.type(),
              () ->
                  (arguments, index, out) -> {
                    if (arguments[0].isNull(index)) {
                      throw misfit.within("the value in place of null");
                    }
                    out.add(arguments[0], index);
                  },
              present);
    }
    row.replace(field.name(), field.name(), field.operand().with(filled));
  }
}
