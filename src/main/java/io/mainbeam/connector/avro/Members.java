package io.mainbeam.connector.avro;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.error.ErrorCode.FIELD_NOT_FOUND;

import io.mainbeam.connector.file.TargetField;
import io.mainbeam.connector.json.JsonKind;
import io.mainbeam.connector.json.JsonMembers;
import io.mainbeam.connector.json.JsonRow;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Expander;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Takes values out of the JSON that {@link AvroJson} makes of a record.
 *
 * @param holdsText for each field, whether its source is known to be a string and not bytes
 * @param takesStored whether it gets each record as it is stored and its schema, in place of its
 *     JSON
 */
record Members(
    List<TargetField.Bound> fields,
    List<Boolean> holdsText,
    boolean ignoresMissing,
    boolean takesStored)
    implements Expander {
  @Override
  public String describe() {
    return "fields of an Avro record";
  }

  @Override
  public Expander.Worker start(int[] wanted) {
    return takesStored ? new StoredMembers(this, wanted) : inJson(wanted);
  }

  JsonMembers parser(int[] wanted) {
    return new JsonMembers(fields.stream().map(TargetField.Bound::source).toList(), wanted);
  }

  MemberReader[] readers(int[] wanted) {
    return Arrays.stream(wanted)
        .mapToObj(place -> new MemberReader(fields.get(place), holdsText.get(place)))
        .toArray(MemberReader[]::new);
  }

  static MainBeamException missing(TargetField.Bound field) {
    return new MainBeamException(
            FIELD_NOT_FOUND,
            "the record has no field called " + MainBeamException.quote(field.source()))
        .withFix("correct the name, or turn on \"Ignore missing\"");
  }

  private Expander.Worker inJson(int[] wanted) {
    JsonMembers members = parser(wanted);
    MemberReader[] readers = readers(wanted);
    return (arguments, row, out) -> {
      Vector records = arguments.columns()[0];
      if (records.isNull(row)) {
        out.note("rows without a record dropped", 1);
        return;
      }
      JsonRow found = find(members, records, row);
      for (int i = 0; i < wanted.length; i++) {
        readers[i].add(found, wanted[i], out.column(wanted[i]));
      }
      out.endRow();
    };
  }

  private JsonRow find(JsonMembers members, Vector records, int row) {
    JsonRow found;
    try {
      found = members.of(records.heap(), records.start(row), records.length(row));
    } catch (IOException e) {
      throw new MainBeamException(
          BAD_VALUE, "cannot decode " + MainBeamException.quote(records.getText(row)));
    }
    for (int place = 0; !ignoresMissing && place < fields.size(); place++) {
      if (found.kind(place) == JsonKind.NONE) {
        throw missing(fields.get(place));
      }
    }
    return found;
  }
}
