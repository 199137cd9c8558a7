package io.mainbeam.connector.json;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Ints;
import io.mainbeam.connector.file.DocumentFormat;
import io.mainbeam.error.MainBeamException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Names each value in a record by the names that lead to it.
 *
 * @param deepest how many levels of objects are entered, or -1 for all
 */
record Flattening(String separator, int deepest, ForArrays arrays, BeyondDepth beyond)
    implements Serializable {
  enum ForArrays {
    STRINGIFY,
    SINGLE_ELEMENT,
    ERROR
  }

  enum BeyondDepth {
    STRINGIFY,
    OMIT,
    ERROR
  }

  /** Finds the values of some flat names in one record after another, for one thread. */
  final class Walker {
    /** The name of a record that is no object. */
    private static final String WHOLE = "_";

    private final ListMultimap<String, Integer> fields = ArrayListMultimap.create();
    private final JsonRow row;
    private final Branch root;
    private final int[] wholeFields;

    Walker(List<String> names, int[] wanted) {
      IntStream.range(0, names.size()).forEach(field -> fields.put(names.get(field), field));
      row = new JsonRow(names.size(), wanted);
      root = new Branch("", new int[0], this::branch, Map.of());
      wholeFields = Ints.toArray(fields.get(WHOLE));
    }

    /** The values of the record that a cursor stands at, which stay valid until the next call. */
    JsonRow flatten(JsonCursor in, JsonKind kind) throws IOException {
      row.clear();
      if (kind == JsonKind.OBJECT) {
        enter(in, root, 0);
      } else if (kind != JsonKind.NULL) {
        row.take(in, kind, wholeFields);
      }
      return row;
    }

    private Branch branch(String name) {
      return new Branch(
          name,
          Ints.toArray(fields.get(name)),
          member -> branch(name + separator + member),
          Map.of());
    }

    private void enter(JsonCursor in, Branch object, int depth) throws IOException {
      JsonKind kind;
      for (int place = object.takeUsual(in, 0, row);
          (kind = object.nextMember(in, place)) != JsonKind.NONE;
          place = object.takeUsual(in, place + 1, row)) {
        add(in, kind, requireNonNull(object.member(in, place)), depth);
      }
    }

    private void add(JsonCursor in, JsonKind kind, Branch branch, int depth) throws IOException {
      if (kind == JsonKind.ARRAY && arrays != ForArrays.STRINGIFY) {
        addOnlyElement(in, branch, depth);
      } else if (kind == JsonKind.OBJECT && (deepest < 0 || depth < deepest)) {
        enter(in, branch, depth + 1);
      } else if (kind != JsonKind.OBJECT || beyond == BeyondDepth.STRINGIFY) {
        row.take(in, kind, branch.fields());
      } else if (beyond == BeyondDepth.OMIT) {
        in.skip();
      } else {
        throw new DocumentFormat.Malformed(
            "the object at %s lies below depth %s"
                .formatted(MainBeamException.quote(branch.label()), deepest),
            "raise the depth, or keep such objects as text");
      }
    }

    private void addOnlyElement(JsonCursor in, Branch branch, int depth) throws IOException {
      int most = arrays == ForArrays.ERROR ? 0 : 1;
      long size = 0;
      for (JsonKind kind = in.next(); kind != JsonKind.NONE; kind = in.next()) {
        if (size++ < most) {
          add(in, kind, branch, depth);
        } else {
          in.skip();
        }
      }
      if (size > most) {
        throw new DocumentFormat.Malformed(
            "the array at %s has %s elements"
                .formatted(MainBeamException.quote(branch.label()), size),
            "set the array handling to STRINGIFY");
      }
      if (size == 0) {
        row.take(in, JsonKind.NULL, branch.fields());
      }
    }
  }
}
