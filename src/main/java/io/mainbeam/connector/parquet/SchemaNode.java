package io.mainbeam.connector.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** A column or a group of a file's schema. For a group, {@code leaf} has its name and levels. */
record SchemaNode(Leaf leaf, List<SchemaNode> children) {
  private static final int MAX_DEPTH = 100;

  static SchemaNode parse(List<SchemaElement> schema) throws IOException {
    Iterator<SchemaElement> elements = schema.iterator();
    return parse(elements, new Leaf("", elements.next(), 0, 0, 0), 0);
  }

  boolean isPrimitive() {
    return children.isEmpty() && leaf.element().isSetType();
  }

  boolean isRepeated() {
    return leaf.element().getRepetition_type() == FieldRepetitionType.REPEATED;
  }

  boolean isList() {
    SchemaElement element = leaf.element();
    return wrapsRepeatedField()
        && (element.getConverted_type() == ConvertedType.LIST
            || (element.isSetLogicalType() && element.getLogicalType().isSetLIST()));
  }

  boolean isMap() {
    SchemaElement element = leaf.element();
    return wrapsRepeatedField()
        && (element.getConverted_type() == ConvertedType.MAP
            || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
            || (element.isSetLogicalType() && element.getLogicalType().isSetMAP()));
  }

  boolean isCollection() {
    return isRepeated() || isList() || isMap();
  }

  /** Whether it is a column with one value in each row. Any other node is read as JSON. */
  boolean isScalar() {
    return isPrimitive() && leaf.repetitionLevel() == 0;
  }

  /** The descendants that a field can name: all but those inside a collection. */
  Stream<SchemaNode> listSources() {
    return children.stream()
        .flatMap(child ->
            child.isCollection()
                ? Stream.of(child)
                : Stream.concat(Stream.of(child), child.listSources()));
  }

  Stream<Leaf> listColumns() {
    return isPrimitive() ? Stream.of(leaf) : children.stream().flatMap(SchemaNode::listColumns);
  }

  private boolean wrapsRepeatedField() {
    return children.size() == 1 && children.get(0).isRepeated();
  }

  private static SchemaNode parse(Iterator<SchemaElement> elements, Leaf group, int depth)
      throws IOException {
    if (depth > MAX_DEPTH) {
      throw new IOException("its groups pass the limit of %s levels".formatted(MAX_DEPTH));
    }
    List<SchemaNode> children = new ArrayList<>();
    int chunkIndex = group.place();
    for (int count = 0; count < group.element().getNum_children(); count++) {
      SchemaElement element = elements.next();
      FieldRepetitionType repetition = element.getRepetition_type();
      Leaf leaf =
          new Leaf(
              depth == 0 ? element.getName() : group.name() + "." + element.getName(),
              element,
              chunkIndex,
              group.levels() + (repetition == FieldRepetitionType.REQUIRED ? 0 : 1),
              group.repetitionLevel() + (repetition == FieldRepetitionType.REPEATED ? 1 : 0));
      SchemaNode child = parse(elements, leaf, depth + 1);
      chunkIndex += (int) child.listColumns().count();
      children.add(child);
    }
    return new SchemaNode(group, children);
  }
}
