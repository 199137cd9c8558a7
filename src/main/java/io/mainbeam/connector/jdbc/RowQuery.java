package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.BOOLEAN;
import static io.mainbeam.value.ValueType.STRING;

import com.google.common.cache.CacheBuilder;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Expander;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Expanded;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query for each row. It makes the query's columns, then whether there was a match, then
 * what went wrong.
 *
 * @param cacheSize how many answers a thread keeps
 */
record RowQuery(
    Database database,
    Query query,
    Matching matching,
    int cacheSize,
    List<ValueType> parameters,
    boolean isUntyped,
    boolean hasErrorHop)
    implements Expander, DatabaseEffect {
  private static final int LARGEST_CACHE = 200_000;

  /** What becomes of a row, by its number of matches. */
  enum Matching {
    /** It comes out once for each. */
    EACH,
    /** The same, but without any it comes out beside nulls. */
    EACH_OR_NONE,
    /** The same, but more than one is an error. */
    ONE_OR_NONE
  }

  /** The input's rows, beside the fields of their matches. */
  record Matches(Rows rows, List<Field> fields, Expression isFound) {
    void addTo(Projection row) {
      fields.forEach(field -> row.add(field.name(), field.operand()));
    }
  }

  /** A query with users' own SQL, or with ours, whose values fit its columns. */
  record Request(Database database, Query query, Matching matching, int cacheSize, boolean isOurs) {
    Matches bind(BindContext context, Rows input, List<Expression> values, String errorCode) {
      List<Field> fields = query.newFields(context);
      Column isFound = context.newColumn("found", BOOLEAN);
      Column problem = context.newColumn("problem", STRING);
      RowQuery expander =
          new RowQuery(
              database,
              query,
              matching,
              cacheSize,
              values.stream().map(Expression::type).toList(),
              isOurs,
              context.hasErrorHop());
      Rows all =
          Expanded.of(
                  context,
                  input,
                  expander,
                  values,
                  Stream.concat(fields.stream().map(Field::column), Stream.of(isFound, problem))
                      .toList())
              .rows();
      return new Matches(Refusals.route(context, all, problem, errorCode), fields, isFound);
    }
  }

  /** To Hop, a size of 0 is no limit. */
  static int cacheSize(boolean isCached, int size) {
    return !isCached ? 0 : size > 0 ? size : LARGEST_CACHE;
  }

  @Override
  public Effect begin(Context context) {
    return new RowQuery(
        database.begin(context), query, matching, cacheSize, parameters, isUntyped, hasErrorHop);
  }

  @Override
  public boolean writesInTransaction() {
    return !SqlStatements.isQuery(query.sql(), database.dialect());
  }

  @Override
  public boolean needsCommitTask() {
    return database.isInBatchRun() && (database.hasDeferredScripts() || writesInTransaction());
  }

  @Override
  public String describe() {
    return "query on " + database + (cacheSize > 0 ? ", cached" : "");
  }

  @Override
  public Worker start(int[] wanted) {
    return new Asker(wanted);
  }

  private final class Asker implements Worker {
    private final int[] wanted;
    private final Connections connections = new Connections(database);
    private final Map<List<Parameter>, List<@Nullable Object[]>> cache =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(cacheSize)
            .<List<Parameter>, List<@Nullable Object[]>>build()
            .asMap();
    private final @Nullable Object[] nulls = new Object[query.columns().size()];

    Asker(int[] wanted) {
      this.wanted = wanted;
    }

    @Override
    public void expand(Block arguments, int row, Output out) {
      List<Parameter> values = Parameter.ofRow(parameters, arguments, row);
      if (isUntyped) {
        values.replaceAll(Parameter::untyped);
      }
      try {
        answer(values, out);
        if (row == arguments.size() - 1) {
          connections.release();
        }
      } catch (SQLException e) {
        throw connections.createFailure("run the query for " + values, e);
      }
    }

    @Override
    public void close() {
      connections.close();
    }

    private void answer(List<Parameter> values, Output out) throws SQLException {
      long count;
      try {
        if (cacheSize == 0 && matching != Matching.ONE_OR_NONE) {
          count = run(values, match -> add(match, true, null, out));
        } else {
          List<@Nullable Object[]> matches = remembered(values);
          if (matching == Matching.ONE_OR_NONE && matches.size() > 1) {
            refuse("more than one row matches " + values, out);
            return;
          }
          matches.forEach(match -> add(match, true, null, out));
          count = matches.size();
        }
      } catch (SQLException e) {
        if (!hasErrorHop
            || (connections.isShared() && !usesSavepoints())
            || !Faults.isTheRows(e, database.dialect())) {
          throw e;
        }
        if (!usesSavepoints()) {
          connections.hold().rollBack();
        }
        refuse(database.reason(e), out);
        return;
      }
      if (count == 0 && matching != Matching.EACH) {
        add(nulls, false, null, out);
      }
    }

    private List<@Nullable Object[]> remembered(List<Parameter> values) throws SQLException {
      List<@Nullable Object[]> matches = cache.get(values);
      if (matches == null) {
        matches = new ArrayList<>(1);
        run(values, matches::add);
        cache.put(values, matches);
      }
      return matches;
    }

    /** A failed query must not roll back the other transforms' changes. */
    private boolean usesSavepoints() {
      return hasErrorHop && connections.isShared() && database.dialect().hasSavepoints();
    }

    private long run(List<Parameter> values, Consumer<@Nullable Object[]> receiver)
        throws SQLException {
      if (!usesSavepoints()) {
        return fetch(values, receiver);
      }
      // The receiver runs later transforms, whose statements do not belong inside the savepoint.
      List<@Nullable Object[]> matches = new ArrayList<>();
      long count = connections.hold().runAtomically(link -> fetch(values, matches::add));
      matches.forEach(receiver);
      return count;
    }

    private long fetch(List<Parameter> values, Consumer<@Nullable Object[]> receiver)
        throws SQLException {
      ResultSet rows;
      try {
        rows = query.open(connections.hold(), values);
      } catch (SQLException e) {
        if (connections.isShared() || !Faults.isPassing(e, database.dialect())) {
          throw e;
        }
        rows = connections.persist("run the query", again -> query.open(again, values));
      }
      Link link = connections.hold();
      long count = 0;
      for (; query.next(rows, count); count++) {
        receiver.accept(Query.readRow(query.columns(), rows, link));
      }
      rows.close();
      return count;
    }

    private void refuse(String problem, Output out) {
      if (!hasErrorHop) {
        throw new MainBeamException(BAD_VALUE, problem).withFix(Refusals.FIX);
      }
      add(nulls, false, problem, out);
    }

    private void add(
        @Nullable Object[] match, boolean isFound, @Nullable String problem, Output out) {
      for (int place : wanted) {
        if (place < match.length) {
          query.columns().get(place).type().write(match[place], out.column(place));
        } else if (place == match.length) {
          out.column(place).addBoolean(isFound);
        } else {
          STRING.write(problem, out.column(place));
        }
      }
      out.endRow();
    }
  }
}
