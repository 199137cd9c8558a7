package io.mainbeam.transform.flow;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.INTEGER;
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
import io.mainbeam.expr.predicate.LogicChain;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.MergedInputs;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.combine.KeyJoin;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Hop's "Merge rows (diff)": flags each row as new, deleted, changed or identical. */
@Summary(name = "Merge rows (diff)", note = "The inputs need no sort.")
record MergeRows(
    String reference,
    String compare,
    @JsonProperty("keys/key") List<String> keys,
    @JsonProperty("values/value") List<String> values,
    @JsonProperty("flag_field") String flagField,
    @JsonProperty("diff-field") String changesField,
    @JsonProperty("align_input_layouts") boolean aligns,
    @JsonProperty("passthrough-fields/passthrough-field") List<Passed> passed)
    implements Transform {
  record Passed(String sourceField, String renameTo, boolean referenceField) {}

  @Override
  public Outputs bind(BindContext context) {
    Map<String, Rows> inputs = Inputs.named(context, List.of(reference, compare));
    Rows before = context.input(reference);
    Rows after = context.input(compare);
    if (flagField.isEmpty()) {
      throw new MainBeamException(BAD_SETTING, "the flag field has no name").withFix("name it");
    }
    if (!aligns) {
      MergedInputs.requireSameLayout(inputs);
    }
    List<Field> layout =
        Stream.concat(
                before.fields().stream(),
                after.fields().stream()
                    .filter(field -> aligns && before.find(field.name()).isEmpty()))
            .toList();
    KeyJoin join =
        KeyJoin.pairingOff(
            context, side(context, before, layout, true), side(context, after, layout, false));
    return flagged(context, join, layout);
  }

  /** The layout's fields, and then those passed through. */
  private KeyJoin.Input side(
      BindContext context, Rows rows, List<Field> layout, boolean isReference) {
    Projection row = new Projection(context, rows);
    row.removeAll();
    for (int place = 0; place < layout.size(); place++) {
      Field field = layout.get(place);
      Optional<Field> source =
          aligns ? rows.find(field.name()) : Optional.of(rows.fields().get(place));
      row.add(
          field.name(),
          field
              .operand()
              .with(
                  source
                      .map(found -> found.operand().as(field.type()))
                      .orElse(Literal.nullOf(field.type()))));
    }
    // A key must be a field of the layout, and not one that is only passed through.
    keys.forEach(row::field);
    for (Passed field : passed) {
      // The other side holds the place, so that both have one layout.
      row.add(
          field.sourceField(),
          field.referenceField() == isReference
              ? rows.field(field.sourceField()).operand()
              : text(context, Literal.nullOf(STRING)));
    }
    if (!keys.isEmpty()) {
      return new KeyJoin.Input(row.toRows(), keys);
    }
    // With no key all rows would meet on one worker; their numbers pair them just the same.
    Numbered counted = Numbered.of(context, row.toRows());
    Projection numbered = new Projection(context, counted.rows());
    numbered.add("number", new Operand(counted.number(), context.conventions().format(INTEGER)));
    return new KeyJoin.Input(
        numbered.toRows(), List.of(numbered.fields().get(numbered.fields().size() - 1).name()));
  }

  private Rows flagged(BindContext context, KeyJoin join, List<Field> layout) {
    Rows before = join.sides().get(0);
    Rows after = join.sides().get(1);
    Projection row = join.toProjection(context, join.sides());
    row.removeAll();
    Column isNew = row.compute("new", Nulls.isNull(before.rank()));
    Column isDeleted = row.compute("deleted", Nulls.isNull(after.rank()));
    for (Field field : layout) {
      row.add(
          field.name(),
          field
              .operand()
              .with(
                  new If(
                      isDeleted,
                      before.field(field.name()).column(),
                      after.field(field.name()).column())));
    }
    List<Change> changes =
        values.stream()
            .map(name -> new Change(before.field(row.field(name).name()), after.field(name)))
            .toList();
    String changesName = context.variables().resolve(changesField);
    if (!changesName.isEmpty()) {
      row.add(changesName, text(context, Change.toJson(changes, Logic.or(isNew, isDeleted))));
    }
    Expression differs =
        LogicChain.joinTerms(
            Literal.FALSE,
            changes.stream()
                .map(change -> new LogicChain.Term(LogicChain.Operator.OR, change.happened()))
                .toList());
    row.add(
        flagField,
        text(
            context,
            new If(
                isNew,
                Literal.of("new"),
                new If(
                    isDeleted,
                    Literal.of("deleted"),
                    new If(differs, Literal.of("changed"), Literal.of("identical"))))));
    for (int place = 0; place < passed.size(); place++) {
      Passed field = passed.get(place);
      row.add(
          field.renameTo().isEmpty() ? field.sourceField() : field.renameTo(),
          (field.referenceField() ? before : after).fields().get(layout.size() + place).operand());
    }
    return row.toRows();
  }

  private static Operand text(BindContext context, Expression value) {
    return new Operand(value, context.conventions().format(STRING));
  }
}
