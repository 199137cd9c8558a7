package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.error.ErrorCode.TYPE_MISMATCH;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.ArrayList;
import java.util.List;

/** Hop's "Table output". The commit size and batching change no result here, and are not read. */
@Summary(
    name = "Table output",
    note =
        "The table changes in one transaction, when the job ends; a stream's rows are added at"
            + " least once. It is not created or altered.")
record TableOutput(
    String connection,
    String schema,
    String table,
    boolean truncate,
    @JsonProperty("only_when_have_rows") boolean onlyWithRows,
    @JsonProperty("ignore_errors") boolean ignoresErrors,
    @JsonProperty("partitioning_enabled") boolean isPartitioned,
    @JsonProperty("partitioning_field") String partitionField,
    @JsonProperty("partitioning_daily") boolean isDaily,
    @JsonProperty("tablename_in_field") boolean isNamedByField,
    @JsonProperty("tablename_field") String nameField,
    @JsonProperty("tablename_in_table") boolean storesName,
    @JsonProperty("return_keys") boolean returnsKeys,
    @JsonProperty("return_field") String keyField,
    @JsonProperty("specify_fields") boolean hasMappings,
    @JsonProperty("fields/field") List<Mapping> mappings,
    @JsonProperty("auto_update_table_structure") boolean altersTable)
    implements Transform {
  record Mapping(
      @JsonProperty("column_name") String column, @JsonProperty("stream_name") String field) {}

  @Override
  public Outputs bind(BindContext context) {
    Rows input = context.input();
    Database database = ConnectionEntry.find(context, connection);
    boolean varies = isNamedByField || isPartitioned;
    List<Mapping> written = written(context, input);
    Destination destination =
        new Destination(
            varies
                ? TableName.inSchema(context, database, schema)
                : TableName.of(context, database, schema, table),
            written.stream().map(Mapping::column).toList(),
            truncates(),
            onlyWithRows);
    refuseWhatCannotWork(context, database, destination);
    List<Expression> values =
        new ArrayList<>(
            written.stream()
                .map(mapping -> input.field(mapping.field()).operand().comparable())
                .toList());
    if (varies) {
      values.add(tableName(context, input));
    }
    boolean isEndless = input.node().isUnbounded();
    if (isEndless && destination.truncates()) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "it cannot truncate for a stream, as each restart would empty the table")
          .withFix("turn truncation off");
    }
    if (!isEndless
        && !context.hasErrorHop()
        && !ignoresErrors
        && !returnsKeys
        && !Sequencing.isAwaited(context, database)) {
      Sequencing.verify(context, database, destination.table(), destination::verify);
      return new Outputs.Written(write(context, database, destination, input, values), input);
    }
    Changes changes = new Changes(context, database, input);
    values.forEach(changes::place);
    Changes.Applied inserted =
        changes.apply(
            new RowInsert(
                destination,
                returnsKeys,
                isEndless ? Change.Kind.STREAMED : Change.Kind.TRANSACTIONAL),
            ignoresErrors,
            "TOP001");
    Projection row = new Projection(context, inserted.rows());
    if (returnsKeys && !keyField.isEmpty()) {
      row.add(
          context.variables().resolve(keyField),
          new Operand(inserted.outputs().get(0), context.conventions().format(INTEGER)));
    }
    return inserted.toOutputs(row.toRows());
  }

  private boolean truncates() {
    return truncate && !isNamedByField && !isPartitioned;
  }

  private List<Mapping> written(BindContext context, Rows input) {
    Field unwritten =
        isNamedByField && !storesName ? input.field(context.variables().resolve(nameField)) : null;
    List<Mapping> written =
        hasMappings
            ? mappings
            : input.fields().stream()
                .filter(field -> !field.equals(unwritten))
                .map(field -> new Mapping(field.name(), field.name()))
                .toList();
    Assignment.requireDistinct(written.stream().map(Mapping::column).toList());
    return written;
  }

  private void refuseWhatCannotWork(
      BindContext context, Database database, Destination destination) {
    if (altersTable) {
      throw new MainBeamException(
              NOT_SUPPORTED, "automatically updating the table's structure is not supported")
          .withFix("turn that off, and make the table with an Execute SQL script transform");
    }
    if (returnsKeys && !database.dialect().takesGeneratedKeys()) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "returning generated keys works only on PostgreSQL, MySQL, MariaDB, H2 and SQLite")
          .withFix("number the rows with an Add sequence transform");
    }
    if (destination.truncates()) {
      Sequencing.requireNoEarlierWriter(context, database, destination.table());
    }
  }

  private Expression tableName(BindContext context, Rows input) {
    if (isNamedByField) {
      return Nulls.ifEmpty(
          input.field(context.variables().resolve(nameField)).operand().as(STRING));
    }
    Field day = input.field(context.variables().resolve(partitionField));
    if (!day.type().isTemporal()) {
      throw new MainBeamException(
          TYPE_MISMATCH,
          "the partitioning field %s is no date".formatted(MainBeamException.quote(day.name())));
    }
    String start = context.variables().resolveFully(table) + "_";
    Operand suffix =
        new Operand(
            day.operand().as(DATE),
            context.conventions().format(DATE).withMask(isDaily ? "yyyyMMdd" : "yyyyMM"));
    return Calls.boxed("table_name", STRING, values -> start + values[0], suffix.as(STRING));
  }

  private static PlanNode.Write write(
      BindContext context,
      Database database,
      Destination destination,
      Rows rows,
      List<Expression> values) {
    // A file's one writer must wait until this job's own reads have let go of it.
    Rows ready =
        database.dialect().hasOneWriter()
            ? Changes.inOneLane(context, rows)
            : Order.isSorted(rows) ? Order.establish(context, rows) : rows;
    Projection row = new Projection(context, ready);
    List<Column> columns = values.stream().map(value -> row.compute("value", value)).toList();
    // In order, so that the keys that the table generates follow the rows.
    return new PlanNode.Write(
        context.newLabel(),
        row.toRows().node(),
        columns,
        new StagedTable(database, context.files(), destination, Column.types(columns)),
        true);
  }
}
