package io.mainbeam.connector.gcp;

import static io.mainbeam.error.ErrorCode.FIELD_NOT_FOUND;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.api.services.bigquery.model.TableFieldSchema;
import io.mainbeam.beam.BeamSource;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.value.VectorBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryUtils;
import org.apache.beam.sdk.io.gcp.bigquery.SchemaAndRecord;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** The text of some columns of a table or, if there is a query, of its result. */
record BigQuerySource(BigQueryTable table, String query, List<String> columns)
    implements BeamSource<List<@Nullable String>> {
  private static final JsonNodeFactory NODES = JsonNodeFactory.withExactBigDecimals(true);

  @Override
  public String describe() {
    return query.isEmpty() ? "BigQuery " + table : "a BigQuery query";
  }

  @Override
  public List<PCollection<List<@Nullable String>>> read(
      PBegin begin, String name, Consumer<String> listener) {
    PipelineOptions options = begin.getPipeline().getOptions();
    BigQueryTable.requireBucket(options);
    if (!table.project().isEmpty()) {
      Projects.useIfNone(options, table.project());
      if (!query.isEmpty()) {
        Projects.runQueriesIn(options, table.project());
      }
    }
    BigQueryIO.TypedRead<List<@Nullable String>> any =
        BigQueryIO.read(this::texts)
            .withCoder(ListCoder.of(NullableCoder.of(StringUtf8Coder.of())));
    BigQueryIO.TypedRead<List<@Nullable String>> read =
        query.isEmpty() ? any.from(table.reference()) : any.fromQuery(query).usingStandardSql();
    return List.of(
        begin.apply(name, BigQueryTable.standIn().map(read::withTestServices).orElse(read)));
  }

  @Override
  public void decode(List<@Nullable String> texts, VectorBuilder[] fields) {
    for (int place = 0; place < texts.size(); place++) {
      STRING.write(texts.get(place), fields[place]);
    }
  }

  private List<@Nullable String> texts(SchemaAndRecord exported) {
    List<TableFieldSchema> schema = exported.getTableSchema().getFields();
    if (exported.getRecord().getSchema().getField(BigQueryTable.RESERVED_COLUMN) != null) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "%s has a column called %s, which Beam's client cannot read"
                  .formatted(describe(), MainBeamException.quote(BigQueryTable.RESERVED_COLUMN)))
          .withFix("read it with a query that gives it another name");
    }
    Map<String, Object> row = BigQueryUtils.convertGenericRecordToTableRow(exported.getRecord());
    List<@Nullable String> texts = new ArrayList<>();
    for (String name : columns) {
      TableFieldSchema column =
          schema.stream()
              .filter(found -> found.getName().equalsIgnoreCase(name))
              .findFirst()
              .orElseThrow(() ->
                  new MainBeamException(
                          FIELD_NOT_FOUND,
                          "%s has no column %s"
                              .formatted(describe(), MainBeamException.quote(name)))
                      .withFix(
                          "use one of "
                              + MainBeamException.quoteAll(
                                  schema.stream().map(TableFieldSchema::getName).toList())));
      Object value = row.get(column.getName());
      texts.add(
          value == null
              ? null
              : value instanceof List || value instanceof Map
                  ? json(value, column).toString()
                  : value.toString());
    }
    return texts;
  }

  /** Beam spells most numbers as text, so the schema must say which are. */
  private static JsonNode json(@Nullable Object value, TableFieldSchema column) {
    if (value instanceof List<?> repeated) {
      return NODES.arrayNode().addAll(repeated.stream().map(item -> json(item, column)).toList());
    }
    if (value instanceof Map<?, ?> nested) {
      ObjectNode object = NODES.objectNode();
      column
          .getFields()
          .forEach(part -> object.set(part.getName(), json(nested.get(part.getName()), part)));
      return object;
    }
    if (value instanceof String text) {
      return column.getType().matches("INTEGER|INT64|.*NUMERIC")
          ? NODES.numberNode(new BigDecimal(text))
          : NODES.textNode(text);
    }
    return value instanceof Double number
        ? NODES.numberNode(number)
        : value instanceof Boolean flag ? NODES.booleanNode(flag) : NODES.nullNode();
  }
}
