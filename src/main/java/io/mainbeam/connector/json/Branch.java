package io.mainbeam.connector.json;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A place within a JSON value: the fields that are there, and the ways on from it. */
final class Branch {
  private static final int REMEMBERED_MEMBERS = 256;

  private final String label;
  private final int[] fields;
  private final Function<String, @Nullable Branch> members;
  private final Map<Integer, Branch> elements;

  // Most objects have the members of the one before, in the same order.
  private @Nullable MemberName[] lastNames = {};
  private @Nullable Branch[] lastMembers = {};
  private int[][] lastFields = {};

  /** The label names the place in a message. */
  Branch(
      String label,
      int[] fields,
      Function<String, @Nullable Branch> members,
      Map<Integer, Branch> elements) {
    this.label = label;
    this.fields = fields;
    this.members = members;
    this.elements = elements;
  }

  /** The start of some paths, one for each field, of which none leads into another. */
  static Branch of(List<List<PlainPaths.Step>> paths) {
    return of(paths, IntStream.range(0, paths.size()).boxed().toList(), 0);
  }

  private static Branch of(List<List<PlainPaths.Step>> paths, List<Integer> fields, int depth) {
    Map<String, Branch> members = new HashMap<>();
    Map<Integer, Branch> elements = new HashMap<>();
    fields.stream()
        .filter(field -> paths.get(field).size() > depth)
        .collect(Collectors.groupingBy(field -> paths.get(field).get(depth)))
        .forEach((step, below) -> {
          if (step.name() == null) {
            elements.put(step.index(), of(paths, below, depth + 1));
          } else {
            members.put(step.name(), of(paths, below, depth + 1));
          }
        });
    return new Branch(
        "",
        fields.stream()
            .mapToInt(field -> field)
            .filter(field -> paths.get(field).size() == depth)
            .toArray(),
        members::get,
        elements);
  }

  String label() {
    return label;
  }

  int[] fields() {
    return fields;
  }

  /**
   * Takes the plain members that stand as in the last object, from a place on, and gives the next
   * place.
   */
  int takeUsual(JsonCursor in, int place, JsonRow row) {
    return in.takeGuessed(place, lastNames, lastFields, row);
  }

  /** Moves to the member at a place in the object. */
  JsonKind nextMember(JsonCursor in, int place) throws IOException {
    return in.next(place < lastNames.length ? lastNames[place] : null);
  }

  /** The way to the member that {@link #nextMember} has moved to. */
  @Nullable Branch member(JsonCursor in, int place) throws IOException {
    return in.wasGuessed() ? lastMembers[place] : newMember(in.name(), place);
  }

  private @Nullable Branch newMember(String name, int place) {
    MemberName last = place < lastNames.length ? lastNames[place] : null;
    if (last != null && last.text().equals(name)) {
      return lastMembers[place];
    }
    Branch found = members.apply(name);
    if (place < REMEMBERED_MEMBERS) {
      if (place >= lastNames.length) {
        lastNames = Arrays.copyOf(lastNames, 2 * place + 1);
        lastMembers = Arrays.copyOf(lastMembers, lastNames.length);
        lastFields = Arrays.copyOf(lastFields, lastNames.length);
      }
      lastNames[place] = new MemberName(name, JsonTexts.MINIMAL);
      lastMembers[place] = found;
      lastFields[place] = found == null ? new int[0] : found.fields;
    }
    return found;
  }

  /** Puts into a row the fields at and below this place, where a cursor stands. */
  void collect(JsonCursor in, JsonKind kind, JsonRow row) throws IOException {
    if (fields.length > 0) {
      row.take(in, kind, fields);
      return;
    }
    for (int place = 0; kind.holdsValues(); place++) {
      place = kind == JsonKind.OBJECT ? takeUsual(in, place, row) : place;
      JsonKind inner = nextMember(in, place);
      if (inner == JsonKind.NONE) {
        return;
      }
      Branch below = kind == JsonKind.OBJECT ? member(in, place) : elements.get(place);
      if (below == null) {
        in.skip();
      } else if (below.fields.length > 0) {
        row.take(in, inner, below.fields);
      } else {
        below.collect(in, inner, row);
      }
    }
  }
}
