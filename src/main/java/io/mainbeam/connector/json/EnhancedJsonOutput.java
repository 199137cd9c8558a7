package io.mainbeam.connector.json;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.connector.file.ExtraFields;
import io.mainbeam.connector.file.OutputNames;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.expr.function.Collations;
import io.mainbeam.expr.function.Strings;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Runs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hop's "Enhanced JSON output": a document for each run of equal keys. */
@Summary(name = "Enhanced JSON output", note = "With keys, a file holds an object for each group.")
record EnhancedJsonOutput(
    @JsonProperty("operation_type") String operation,
    @JsonProperty("outputValue") String valueField,
    @JsonProperty("jsonBloc") String blockName,
    @JsonProperty("json_prittified") boolean pretty,
    @JsonProperty("use_arrays_with_single_instance") boolean alwaysArray,
    @JsonProperty("use_single_item_per_group") boolean mergesGroups,
    @JsonProperty("json_size_field") @JsonAlias("additional_fields/json_size_field")
        String sizeField,
    @JsonProperty("key_fields/key_field") List<Key> keys,
    @JsonProperty("fields/field") List<Element> elements,
    String encoding,
    @JsonProperty("file/name") String fileName,
    @JsonProperty("file/extension") @JsonAlias("file/extention") String extension,
    @JsonProperty("file/append") boolean appends,
    @JsonProperty("file/add_date") boolean addsDate,
    @JsonProperty("file/add_time") boolean addsTime,
    @JsonProperty("file/split_output_after") long objectsInFile,
    @JsonProperty("file/doNotOpenNewFileInit") @JsonAlias("file/DoNotOpenNewFileInit")
        boolean needsRows)
    implements Transform {
  record Key(
      @JsonProperty("key_field_name") String name,
      @JsonProperty("key_field_element") String element) {}

  record Element(
      String name,
      String element,
      @JsonProperty("json_fragment") boolean isJson,
      @JsonProperty("is_without_enclosing") boolean isSpliced,
      @JsonProperty("remove_if_blank") boolean isLeftOutIfNull) {
    JsonTexts.Member member(BindContext context, Operand value) {
      boolean isFragment = isJson && !value.type().isNumeric() && value.type() != BOOLEAN;
      if (!isFragment) {
        return JsonTexts.Member.of(nameOf(context, element, name), value, isLeftOutIfNull);
      }
      Expression json = value.with(value.with(value.as(STRING)).as(ValueType.JSON)).as(STRING);
      return isSpliced
          ? JsonTexts.Member.ofJson(
              null,
              Calls.boxed("members", STRING, arguments -> membersOf((String) arguments[0]), json),
              true)
          : JsonTexts.Member.ofJson(nameOf(context, element, name), json, true);
    }

    private static @Nullable String membersOf(String json) {
      if (!json.startsWith("{")) {
        throw new MainBeamException(BAD_VALUE, MainBeamException.quote(json) + " is no JSON object")
            .withFix("turn off \"Remove element name\" for its field");
      }
      return json.equals("{}") ? null : json.substring(1, json.length() - 1);
    }
  }

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Envelope envelope = new Envelope(context.variables().resolve(blockName), alwaysArray, pretty);
    Rows groups = groups(context, input, envelope);
    if (!JsonFiles.Operation.named(operation).writes()) {
      return groups;
    }
    PlanNode.Write write;
    if (!keys.isEmpty()) {
      write = write(context, groups, keyedObject(context, groups), envelope);
    } else if (mergesGroups) {
      write =
          write(context, groups, groups.fields().get(0).column(), new Envelope("", false, false));
    } else {
      write = write(context, input, object(context, input), envelope);
    }
    return new Outputs.Written(write, groups);
  }

  /** A row for each run: its keys, its document and perhaps that document's length. */
  private Rows groups(BindContext context, Rows input, Envelope envelope) {
    List<Field> keyFields = keys.stream().map(key -> input.field(key.name())).toList();
    Runs runs =
        new Runs(
            context,
            input,
            keyFields.stream().map(field -> Collations.key(field.operand())).toList());
    Column run = runs.first("run", input.rank());
    Column number = runs.number();
    Column numberFromEnd = runs.numberFromEnd();
    Bundles bundles = new Bundles(context, runs.toRows());
    Expression document =
        mergesGroups
            ? envelope.piece(
                mergedObject(context, input, bundles, keyFields), Literal.of(1), Literal.of(1))
            : bundles.join(envelope.piece(object(context, input), number, numberFromEnd), "");
    List<Operand> keyValues =
        keyFields.stream()
            .map(field -> field.operand().with(bundles.last(field.column())))
            .toList();
    Projection row = bundles.by(run);
    row.addAll(keyFields.stream().map(Field::name).toList(), keyValues);
    Column text = row.compute("json", document);
    ExtraFields.add(context, row, Require.name("the output value", valueField), text, -1);
    ExtraFields.add(context, row, sizeField, Strings.length(text), -1);
    return row.toRows();
  }

  private Expression object(BindContext context, Rows input) {
    return JsonTexts.MINIMAL.object(
        elements.stream()
            .map(element -> element.member(context, input.field(element.name()).operand()))
            .toList());
  }

  /** One object for a group, with an array of the values of each field that is no key. */
  private Expression mergedObject(
      BindContext context, Rows input, Bundles bundles, List<Field> keyFields) {
    List<JsonTexts.Member> members = new ArrayList<>();
    for (Element element : elements) {
      Field field = input.field(element.name());
      JsonTexts.Member member = element.member(context, field.operand());
      if (keyFields.contains(field)) {
        members.add(element.member(context, field.operand().with(bundles.last(field.column()))));
      } else if (member.name() == null) {
        throw new MainBeamException(
                NOT_SUPPORTED,
                "%s has its element name removed, so its values cannot form an array"
                    .formatted(MainBeamException.quote(field.name())))
            .withFix("keep the name, or turn off use_single_item_per_group");
      } else {
        Expression values =
            Nulls.coalesce(bundles.join(JsonTexts.MINIMAL.json(member), ","), Literal.of(""));
        members.add(
            JsonTexts.Member.ofJson(member.name(), JsonTexts.between("[", values, "]"), false));
      }
    }
    return JsonTexts.MINIMAL.object(members);
  }

  private Expression keyedObject(BindContext context, Rows groups) {
    List<JsonTexts.Member> members = new ArrayList<>();
    for (Key key : keys) {
      members.add(
          JsonTexts.Member.of(
              nameOf(context, key.element(), key.name()),
              groups.field(key.name()).operand(),
              false));
    }
    Field document = groups.fields().get(keys.size());
    members.add(
        JsonTexts.Member.ofJson(context.variables().resolve(valueField), document.column(), false));
    return JsonTexts.MINIMAL.object(members);
  }

  private PlanNode.Write write(
      BindContext context, Rows rows, Expression object, Envelope envelope) {
    Runs all = new Runs(context, rows, List.of());
    Column number = all.number();

    return new JsonFiles(
            fileName,
            OutputNames.stamp(context, "", addsDate, addsDate && addsTime, false, false),
            extension,
            encoding,
            appends)
        .write(
            context,
            objectsInFile > 0 ? all.toRows() : Order.establish(context, rows),
            envelope.laidOut(object),
            envelope.frame(needsRows ? null : ""),
            number,
            objectsInFile);
  }

  private static String nameOf(BindContext context, String element, String field) {
    return element.isEmpty() ? field : context.variables().resolve(element);
  }
}
