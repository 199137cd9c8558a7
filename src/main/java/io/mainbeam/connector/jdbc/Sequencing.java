package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.error.ErrorCode.UNREACHABLE;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.PipelineFile.TransformEntry;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.Variables;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Order;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Waits;
import io.mainbeam.value.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a transform from meeting a database in a state that it would not have met in Hop. */
final class Sequencing {
  private static final String LOAD = "TableOutput";

  private static final Set<String> WRITERS =
      Set.of(LOAD, "InsertUpdate", "Update", "Delete", "ExecSql", "DimensionLookup");

  private static final Set<String> READERS = Set.of("TableInput", "DBLookup", "DBJoin");

  /** The rows go on to transforms of another pipeline. */
  private static final Set<String> PIPELINE_BOUNDARIES = Set.of("SimpleMapping", "MappingOutput");

  private record Common(
      String connection,
      String schema,
      String table,
      String sql,
      @JsonProperty("execute_each_row") boolean runsForEachRow,
      @JsonProperty("ignore_errors") boolean ignoresErrors,
      @JsonProperty("return_keys") boolean returnsKeys) {
    static Common of(TransformEntry entry) {
      return Settings.read(entry.settings(), Common.class);
    }
  }

  private record Keyed(@Nullable KeyedTable lookup) {}

  private Sequencing() {}

  /** The transform's input; after a blocking transform, only once all the writes above are done. */
  static Rows await(BindContext context, Rows input) {
    Waits waits = new Waits(context.pipeline());
    TransformEntry own = waits.named(context.name());
    Set<TransformEntry> above = waits.above(own);
    Database database = ConnectionEntry.find(context, Common.of(own).connection());
    for (TransformEntry writer : above) {
      if (writesRows(writer)
          && !isDimension(writer)
          && findDatabase(context, writer).filter(database::isOtherSessionOf).isPresent()) {
        throw createUnseenRowsFailure(writer, "are not committed until the job ends")
            .withFix(
                "give both transforms the same connection, or move this one to a second pipeline");
      }
    }
    List<TransformEntry> writers =
        waits.finishedBefore(own).stream().filter(Sequencing::writesRows).toList();
    for (TransformEntry writer : writers) {
      if (!above.contains(writer)) {
        throw createUnseenRowsFailure(writer, "another branch writes at a time of its own")
            .withFix("move this transform to a second pipeline");
      }
    }
    return writers.isEmpty() ? input : Order.establish(context, input);
  }

  /** Whether the rows depend on a write to the database, in this pipeline or in another. */
  static boolean followsWrite(Rows rows, Database database) {
    Plan above = new Plan(List.of(rows.node()), List.of());
    return Stream.concat(
            above.nodesOf(PlanNode.Expand.class).stream().map(PlanNode.Expand::expander),
            above.nodesOf(PlanNode.Read.class).stream().map(PlanNode.Read::source))
        .anyMatch(part ->
            part instanceof DatabaseEffect effect
                && effect.database().login().url().equals(database.login().url())
                && (part instanceof ChangeRows
                    || (part instanceof QuerySource source && source.followsWrite())));
  }

  /** Whether a transform below this Table output may need its rows before the sinks prepare. */
  static boolean isAwaited(BindContext context, Database database) {
    Waits waits = new Waits(context.pipeline());
    TransformEntry own = waits.named(context.name());
    return context.pipeline().transforms().stream()
        .filter(entry ->
            PIPELINE_BOUNDARIES.contains(entry.place().type())
                || (!isScript(entry)
                    && !isStagedLoad(context, entry)
                    && usesDatabase(context, entry, database)))
        .anyMatch(entry -> waits.above(entry).contains(own));
  }

  /** Rejects a truncation that could remove the rows of a writer that is not below it. */
  static void requireNoEarlierWriter(BindContext context, Database database, TableName table) {
    Waits waits = new Waits(context.pipeline());
    TransformEntry own = waits.named(context.name());
    for (TransformEntry entry : context.pipeline().transforms()) {
      if (!entry.equals(own)
          && writesRows(entry)
          && !waits.above(entry).isEmpty()
          && (isDimension(entry) || !waits.above(entry).contains(own))
          && writesTable(context, entry, database, table)) {
        throw Truncation.createConflict(table, MainBeamException.quote(entry.name()));
      }
    }
  }

  /** Offers --check a look at a table, unless a script may yet make or change it. */
  static void verify(
      BindContext context, Database database, TableName table, Connections.Step test) {
    context.verify(() -> {
      try {
        Connections.tell(database, "use the table " + table, test);
      } catch (MainBeamException e) {
        throw e.code() != UNREACHABLE
                && context.pipeline().transforms().stream().anyMatch(Sequencing::isScript)
            ? new MainBeamException(
                UNREACHABLE, "unless its SQL script sees to this, " + e.problem())
            : e;
      }
    });
  }

  private static boolean isScript(TransformEntry entry) {
    return entry.place().type().equals("ExecSql") && !Common.of(entry).runsForEachRow();
  }

  private static boolean writesRows(TransformEntry entry) {
    return WRITERS.contains(entry.place().type())
        && !isScript(entry)
        && !(isDimension(entry) && !Texts.isYes(entry.settings().path("update").asText()));
  }

  private static boolean isDimension(TransformEntry entry) {
    return entry.place().type().equals("DimensionLookup");
  }

  private static boolean isStagedLoad(BindContext context, TransformEntry entry) {
    return entry.place().type().equals(LOAD)
        && !Common.of(entry).ignoresErrors()
        && !Common.of(entry).returnsKeys()
        && context.pipeline().errorHops().stream()
            .noneMatch(hop -> hop.from().equalsIgnoreCase(entry.name()));
  }

  private static boolean usesDatabase(
      BindContext context, TransformEntry entry, Database database) {
    return findDatabase(context, entry)
        .filter(other -> other.login().url().equals(database.login().url()))
        .isPresent();
  }

  private static Optional<Database> findDatabase(BindContext context, TransformEntry entry) {
    String type = entry.place().type();
    try {
      return WRITERS.contains(type) || READERS.contains(type)
          ? Optional.of(ConnectionEntry.find(context, Common.of(entry).connection()))
          : Optional.empty();
    } catch (MainBeamException e) {
      // That transform reports its own error, if it runs at all.
      return Optional.empty();
    }
  }

  private static boolean writesTable(
      BindContext context, TransformEntry writer, Database database, TableName table) {
    if (!usesDatabase(context, writer, database)) {
      return false;
    }
    Common settings = Common.of(writer);
    Variables variables = context.variables();
    KeyedTable keyed = Settings.read(writer.settings(), Keyed.class).lookup();
    TableName other =
        TableName.inSchema(
                context,
                findDatabase(context, writer).orElseThrow(),
                keyed == null ? settings.schema() : keyed.schema())
            .with(variables.resolve(keyed == null ? settings.table() : keyed.table()).strip());
    String bareName = database.naming().asTyped(table.table());
    if (!other.isNamed()) {
      return Pattern.compile(
              "(?i)\\binto\\s+(\\S+\\.)?\\W?" + Pattern.quote(bareName) + "(?![\\w.])")
          .matcher(variables.resolve(settings.sql()))
          .find();
    }
    return database.naming().asTyped(other.table()).equalsIgnoreCase(bareName)
        && Connections.ask(
            database,
            "use the table " + table,
            link -> other.resolveIdentity(link).equals(table.resolveIdentity(link)));
  }

  private static MainBeamException createUnseenRowsFailure(TransformEntry writer, String reason) {
    return new MainBeamException(
        NOT_SUPPORTED,
        "it counts on the rows of %s, which %s"
            .formatted(MainBeamException.quote(writer.name()), reason));
  }
}
