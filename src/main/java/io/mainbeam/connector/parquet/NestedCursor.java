package io.mainbeam.connector.parquet;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.mainbeam.connector.file.Retyping;
import io.mainbeam.connector.file.TargetField;
import io.mainbeam.connector.json.JsonTexts;
import io.mainbeam.connector.json.MemberName;
import io.mainbeam.expr.Failures;
import io.mainbeam.value.ByteSink;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Assembles the columns of a list, a map or a group into one JSON value for each row. */
final class NestedCursor implements FieldCursor {
  private static final int MAX_VALUE_MEGABYTES = 64;
  private static final byte[] NULL = "null".getBytes(UTF_8);

  /** Consumes the entries of one value, and appends its JSON. */
  private interface ValueWriter {
    void write() throws IOException;
  }

  private final Map<Integer, EntryCursor> cursorsByChunk;
  private final ByteSink json = new ByteSink(0);
  private final ValueType jsonType;
  private final Retyping retyping;
  private final ValueWriter root;

  NestedCursor(TargetField.Bound field, SchemaNode node, Map<Integer, EntryCursor> cursorsByChunk) {
    this.cursorsByChunk = cursorsByChunk;
    jsonType = field.type() == ValueType.JSON ? ValueType.JSON : ValueType.STRING;
    retyping = new Retyping(field.type(), field.format().withCharset(UTF_8.name()));
    int parentLevel = node.isRepeated() ? node.leaf().levels() - 1 : node.leaf().levels();
    root = compileNullable(parentLevel, node, compileField(node));
  }

  @Override
  public Vector next(int count) throws IOException {
    VectorBuilder out = new VectorBuilder(jsonType, count);
    for (int row = 0; row < count; row++) {
      json.setSize(0);
      root.write();
      if (json.array()[0] == NULL[0]) {
        out.addNull();
      } else {
        out.addBytes(json.array(), 0, json.size());
      }
    }
    return retyping.apply(jsonType, out.build(), count, Failures.THROW);
  }

  private ValueWriter compileField(SchemaNode node) {
    return node.isRepeated()
        ? compileRepeated(node, '[', compileContent(node), ']')
        : compileNullable(node.leaf().levels(), node, compileContent(node));
  }

  /** The writer of a value that is known to be defined. */
  private ValueWriter compileContent(SchemaNode node) {
    if (node.isPrimitive()) {
      EntryCursor cursor = findCursors(node).get(0);
      return () -> cursor.writeValue(json);
    }
    if (node.isList()) {
      SchemaNode repeated = node.children().get(0);
      ValueWriter element =
          isTwoLevelList(node, repeated)
              ? compileContent(repeated)
              : compileField(repeated.children().get(0));
      return compileRepeated(repeated, '[', element, ']');
    }
    if (node.isMap()) {
      SchemaNode entry = node.children().get(0);
      return compileRepeated(entry, '{', compileMapEntry(entry), '}');
    }
    List<MemberName> names =
        node.children().stream()
            .map(child -> new MemberName(child.leaf().element().getName(), JsonTexts.MINIMAL))
            .toList();
    List<ValueWriter> members = node.children().stream().map(this::compileField).toList();
    return () -> {
      json.put('{');
      for (int index = 0; index < members.size(); index++) {
        names.get(index).putTo(json, index > 0);
        members.get(index).write();
      }
      json.put('}');
    };
  }

  /** The format's rules for older lists, in which the repeated field is itself the element. */
  private static boolean isTwoLevelList(SchemaNode list, SchemaNode repeated) {
    String name = repeated.leaf().element().getName();
    return repeated.children().size() != 1
        || repeated.children().get(0).isRepeated()
        || name.equals("array")
        || name.equals(list.leaf().element().getName() + "_tuple");
  }

  private ValueWriter compileMapEntry(SchemaNode entry) {
    List<SchemaNode> fields = entry.children();
    checkArgument(
        fields.size() == 1 || fields.size() == 2, "a map entry has %s fields", fields.size());
    ValueWriter key = compileField(fields.get(0));
    ValueWriter value = fields.size() == 1 ? () -> json.put(NULL) : compileField(fields.get(1));
    return () -> {
      int start = json.size();
      key.write();
      if (json.array()[start] != '"') {
        String text = new String(json.array(), start, json.size() - start, UTF_8);
        json.setSize(start);
        json.putText(JsonTexts.MINIMAL.quote(text));
      }
      json.put(':');
      value.write();
    };
  }

  private ValueWriter compileRepeated(SchemaNode node, char open, ValueWriter element, char close) {
    List<EntryCursor> cursors = findCursors(node);
    EntryCursor first = cursors.get(0);
    return () -> {
      json.put(open);
      if (!skipIfBelow(node.leaf().levels(), cursors)) {
        element.write();
        while (first.peekRepetitionLevel() == node.leaf().repetitionLevel()) {
          if (json.size() > MAX_VALUE_MEGABYTES << 20) {
            throw new IOException(
                "%s passes the limit of %s MB for one row's JSON"
                    .formatted(node.leaf().name(), MAX_VALUE_MEGABYTES));
          }
          json.put(',');
          element.write();
        }
      }
      json.put(close);
    };
  }

  private ValueWriter compileNullable(int definitionLevel, SchemaNode node, ValueWriter content) {
    List<EntryCursor> cursors = findCursors(node);
    return () -> {
      if (skipIfBelow(definitionLevel, cursors)) {
        json.put(NULL);
      } else {
        content.write();
      }
    };
  }

  /** A null or an empty collection has one entry in each of its columns. */
  private static boolean skipIfBelow(int definitionLevel, List<EntryCursor> cursors)
      throws IOException {
    if (cursors.get(0).peekDefinitionLevel() >= definitionLevel) {
      return false;
    }
    for (EntryCursor cursor : cursors) {
      cursor.skipUndefined();
    }
    return true;
  }

  private List<EntryCursor> findCursors(SchemaNode node) {
    List<EntryCursor> cursors =
        node.listColumns().map(leaf -> requireNonNull(cursorsByChunk.get(leaf.place()))).toList();
    checkArgument(!cursors.isEmpty(), "the group %s has no column", node.leaf().name());
    return cursors;
  }
}
