package io.mainbeam.transform.replace;

import static io.mainbeam.error.ErrorCode.TYPE_MISMATCH;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;

/** Hop's "Set field value": overwrites fields with other fields of the same row. */
@Summary(name = "Set field value")
record SetValueField(@JsonProperty("fields/field") List<Copy> copies) implements Transform {
  record Copy(@JsonProperty("name") String target, @JsonProperty("replaceby") String source) {}

  @Override
  public boolean reportsErrorField() {
    return false;
  }

  @Override
  public Outputs bind(BindContext context) {
    Projection row = new Projection(context, context.input());
    // Hop copies in order, so a later copy sees the result of an earlier one.
    for (Copy copy : copies) {
      Field target = row.field(context.variables().resolve(copy.target()));
      Field source = row.field(context.variables().resolve(copy.source()));
      if (source.type() != target.type()) {
        String from = MainBeamException.quote(source.name());
        throw new MainBeamException(
                TYPE_MISMATCH,
                "cannot copy %s (%s) into %s (%s)"
                    .formatted(
                        from, source.type(), MainBeamException.quote(target.name()), target.type()))
            .withFix(
                "convert %s to %s in a Select values transform first"
                    .formatted(from, target.type()));
      }
      row.replace(target.name(), target.name(), target.operand().with(source.column()));
    }
    return row.toRows();
  }
}
