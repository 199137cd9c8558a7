package io.mainbeam.connector.parquet;

import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/**
 * A column of a Parquet file.
 *
 * @param name with those of the groups above it, between dots
 * @param place among a row group's chunks
 * @param levels how many of it and those groups may be absent
 * @param repetitionLevel how many of them are repeated
 */
record Leaf(String name, SchemaElement element, int place, int levels, int repetitionLevel) {
  ColumnDescriptor descriptor() {
    Type stored = element.getType();
    PrimitiveTypeName type =
        stored == Type.BYTE_ARRAY
            ? PrimitiveTypeName.BINARY
            : PrimitiveTypeName.valueOf(stored.name());
    return new ColumnDescriptor(
        new String[] {name},
        new PrimitiveType(Repetition.OPTIONAL, type, element.getType_length(), name),
        0,
        levels);
  }
}
