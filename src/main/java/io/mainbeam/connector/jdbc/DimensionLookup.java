package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.DATE;
import static io.mainbeam.value.ValueType.INTEGER;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Streams;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.If;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Operand;
import io.mainbeam.hop.Settings;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.ValueType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.EnumMap;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hop's "Dimension lookup/update": gives each row the surrogate key of its version in a dimension.
 */
@Summary(
    name = "Dimension lookup/update",
    note = "Keys from the table's maximum are given by one task; the other kinds in parallel.")
record DimensionLookup(
    String connection,
    String schema,
    String table,
    @JsonProperty("update") boolean updates,
    @JsonProperty("fields/key") List<Pair> keys,
    @JsonProperty("fields/field") List<Pair> attributes,
    @JsonProperty("fields/date") @Nullable Validity validity,
    @JsonProperty("fields/return") @Nullable Surrogate surrogate,
    String sequence,
    @JsonProperty("tkSourceField") String keyField,
    @JsonProperty("min_year") int firstYear,
    @JsonProperty("max_year") int lastYear,
    @JsonProperty("cache_size") int cacheSize,
    @JsonProperty("use_start_date_alternative") boolean hasOtherStart,
    @JsonProperty("start_date_alternative") String otherStart,
    @JsonProperty("start_date_field_name") String startField,
    @JsonProperty("unknown_row_check_disabled") boolean omitsUnknown)
    implements Transform {
  private static final String ERROR_CODE = "ISU001";
  private static final int USUAL_FIRST_YEAR = 1900;
  private static final int USUAL_LAST_YEAR = 2199;
  private static final Map<String, Dimension.Role> ROLES =
      Map.of(
          "Insert",
          Dimension.Role.VERSIONED,
          "Update",
          Dimension.Role.OVERWRITTEN,
          "Punch through",
          Dimension.Role.PUNCHED,
          "DateInsertedOrUpdated",
          Dimension.Role.INSERTED_OR_UPDATED,
          "DateInserted",
          Dimension.Role.INSERTED,
          "DateUpdated",
          Dimension.Role.UPDATED,
          "LastVersion",
          Dimension.Role.IS_LAST);

  private enum Start {
    NONE,
    SYSDATE,
    PIPELINE_START,
    NULL,
    COLUMN_VALUE
  }

  record Pair(
      @JsonProperty("name") String field,
      @JsonProperty("lookup") String column,
      @JsonProperty("update") String role) {}

  record Validity(@JsonProperty("name") String field, String from, String to) {}

  record Surrogate(
      @JsonProperty("name") String column,
      String rename,
      @JsonProperty("creation_method") String method,
      @JsonProperty("use_autoinc") boolean olderAutoincrement,
      String version) {}

  @Override
  public Outputs bind(BindContext context) {
    if (keys.isEmpty() || validity == null || surrogate == null || surrogate.column().isEmpty()) {
      throw new MainBeamException(
              BAD_SETTING, "it lacks its keys, its date range or its technical key")
          .withFix("fill them in");
    }
    Rows input = Sequencing.await(context, context.input());
    Database database = ConnectionEntry.find(context, connection);
    TimeZone zone = context.conventions().zone();
    Dimension.Layout layout =
        new Dimension.Layout(
            surrogate.column(),
            surrogate.version(),
            validity.from(),
            validity.to(),
            start() == Start.NULL || start() == Start.COLUMN_VALUE,
            newYear(firstYear == 0 ? USUAL_FIRST_YEAR : firstYear, zone),
            newYear((lastYear == 0 ? USUAL_LAST_YEAR : lastYear) + 1, zone).minusMillis(1));
    // A column of whole seconds could round a finer start up, and hide the version from the next
    // row.
    Literal now = new Literal(DATE, Instant.now().truncatedTo(ChronoUnit.SECONDS));
    Expression date = validity.field().isEmpty() ? now : moment(input.field(validity.field()));
    Binding binding =
        new Binding(
            context,
            database,
            TableName.of(context, database, schema, table),
            input,
            layout,
            method(surrogate),
            date);
    String name = surrogate.rename().isEmpty() ? surrogate.column() : surrogate.rename();
    return updates ? update(binding, name, now) : lookUp(binding, name);
  }

  /** What both modes start from. */
  private record Binding(
      BindContext context,
      Database database,
      TableName table,
      Rows input,
      Dimension.Layout layout,
      KeySource.Method method,
      Expression date) {}

  private Rows lookUp(Binding binding, String name) {
    BindContext context = binding.context();
    Dimension.Layout layout = binding.layout();
    List<Operand> date =
        List.of(new Operand(binding.date(), context.conventions().format(binding.date().type())));
    List<TableLookup.Condition> conditions =
        Stream.concat(
                keys.stream()
                    .map(key ->
                        new TableLookup.Condition(
                            key.column(),
                            Operator.EQUAL,
                            List.of(binding.input().field(key.field()).operand()))),
                Stream.of(
                    new TableLookup.Condition(layout.from(), layout.startsBy(), date),
                    new TableLookup.Condition(layout.to(), Operator.ABOVE, date)))
            .toList();
    RowQuery.Matches matches =
        new TableLookup(
                binding.database(),
                binding.table(),
                Stream.concat(Stream.of(layout.key()), attributes.stream().map(Pair::column))
                    .toList(),
                conditions,
                "")
            .byQueries(
                context,
                binding.input(),
                RowQuery.cacheSize(cacheSize >= 0, cacheSize),
                false,
                ERROR_CODE);
    Parameter unknown = unknownKey(binding);
    Projection row = new Projection(context, matches.rows());
    row.add(
        name,
        new Operand(
            new If(
                matches.isFound(),
                matches.fields().get(0).operand().as(unknown.type()),
                new Literal(unknown.type(), unknown.value())),
            context.conventions().format(unknown.type())));
    Streams.forEachPair(
        attributes.stream(),
        matches.fields().stream().skip(1),
        (pair, stored) ->
            row.add(pair.field().isEmpty() ? pair.column() : pair.field(), stored.operand()));
    return row.toRows();
  }

  private Outputs update(Binding binding, String name, Literal now) {
    BindContext context = binding.context();
    KeySource.Method method = binding.method();
    if (context.peers(DimensionLookup.class).stream()
        .anyMatch(other ->
            other.updates
                && other.connection.equals(connection)
                && (other.schema + "." + other.table).equalsIgnoreCase(schema + "." + table))) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "another transform updates the dimension %s too, and their keys could clash"
                  .formatted(binding.table()))
          .withFix("send both hops to one transform, or let the other only look up");
    }
    Changes changes = new Changes(context, binding.database(), binding.input());
    Map<Dimension.Role, List<Assignment>> roles = new EnumMap<>(Dimension.Role.class);
    for (Pair attribute : attributes) {
      Dimension.Role role =
          Settings.choose(
              "the type of update for " + MainBeamException.quote(attribute.column()),
              attribute.role(),
              ROLES);
      int place =
          role.compareTo(Dimension.Role.PUNCHED) <= 0 ? changes.place(attribute.field()) : -1;
      roles
          .computeIfAbsent(role, absent -> new ArrayList<>())
          .add(new Assignment(attribute.column(), place));
    }
    KeySource source =
        new KeySource(
            method,
            unknownKey(binding),
            !omitsUnknown,
            binding.table().with(context.variables().resolveFully(sequence)),
            method == KeySource.Method.FIELD
                ? changes.place(context.variables().resolve(keyField))
                : -1);
    Dimension dimension =
        new Dimension(
            binding.table(),
            binding.layout(),
            keys.stream()
                .map(key -> new Assignment(key.column(), changes.place(key.field())))
                .toList(),
            roles,
            changes.place(binding.date()),
            starts(binding, changes, now),
            source);
    Changes.Applied applied =
        changes.apply(
            dimension,
            method == KeySource.Method.TABLEMAX
                ? List.of()
                : keys.stream().map(Pair::field).toList(),
            false,
            ERROR_CODE);
    Projection row = new Projection(context, applied.rows());
    row.add(
        name, new Operand(applied.outputs().get(0), context.conventions().format(source.type())));
    return applied.toOutputs(row.toRows());
  }

  private Dimension.Starts starts(Binding binding, Changes changes, Literal now) {
    Expression later =
        switch (start()) {
          case NONE, SYSDATE -> binding.date();
          case PIPELINE_START -> now;
          case NULL -> Literal.nullOf(DATE);
          case COLUMN_VALUE -> moment(binding.input().field(startField));
        };
    return new Dimension.Starts(
        changes.place(start() == Start.NONE ? new Literal(DATE, binding.layout().first()) : later),
        changes.place(later));
  }

  private Parameter unknownKey(Binding binding) {
    ValueType type =
        binding.method() == KeySource.Method.FIELD
            ? binding.input().field(binding.context().variables().resolve(keyField)).type()
            : INTEGER;
    return KeySource.unknownKey(binding.method(), type, binding.database().dialect());
  }

  private KeySource.Method method(Surrogate key) {
    if (key.method().isEmpty()) {
      return key.olderAutoincrement()
          ? KeySource.Method.AUTOINC
          : sequence.isEmpty() ? KeySource.Method.TABLEMAX : KeySource.Method.SEQUENCE;
    }
    return Settings.choose("the creation method", key.method(), KeySource.Method.class);
  }

  private Start start() {
    return hasOtherStart && !otherStart.isEmpty()
        ? Settings.choose("the start date alternative", otherStart, Start.class)
        : Start.NONE;
  }

  private static Expression moment(Field field) {
    return field.type().isTemporal() ? field.column() : field.operand().as(DATE);
  }

  private static Instant newYear(int year, TimeZone zone) {
    Calendar calendar = new GregorianCalendar(zone, Locale.ROOT);
    calendar.clear();
    calendar.set(Calendar.YEAR, year);
    return calendar.toInstant();
  }
}
