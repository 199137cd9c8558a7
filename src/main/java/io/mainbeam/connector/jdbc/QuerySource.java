package io.mainbeam.connector.jdbc;

import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Source;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.value.Block;
import java.io.Serializable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query: streamed by one task, or by one for each range of a key.
 *
 * @param followsWrite whether a transform above it writes to its database
 */
record QuerySource(
    Database database,
    Query query,
    long estimatedRows,
    @Nullable SplitKey key,
    List<Slice> slices,
    boolean followsWrite)
    implements Source, DatabaseEffect {
  private static final int BYTES_IN_TEXT = 32;

  /** A row's position is the number of its slice, and then its number within that. */
  private static final int BITS_FOR_ROWS = 44;

  /** A query for some of the rows, with its values. */
  record Slice(String sql, List<Parameter> values) implements Serializable {}

  /** Reads a query, and gives its columns as fields. */
  static Rows bind(
      BindContext context,
      Database database,
      Query query,
      long estimatedRows,
      @Nullable SplitKey key,
      boolean followsWrite) {
    List<Field> fields = query.newFields(context);
    Source source =
        new QuerySource(
            database,
            query,
            estimatedRows,
            key,
            List.of(new Slice(query.sql(), List.of())),
            followsWrite);
    Projection named = new Projection(context, Rows.read(context, source, fields));
    named.removeAll();
    fields.forEach(field -> named.add(field.name(), field.operand()));
    return named.toRows();
  }

  @Override
  public Effect begin(Context context) {
    SplitKey splitBy = key;
    return new QuerySource(
        database.begin(context),
        query,
        estimatedRows,
        key,
        splitBy == null
            ? slices
            : Connections.ask(database, "find the range of the key to split by", splitBy::slices),
        followsWrite);
  }

  @Override
  public boolean writesInTransaction() {
    return !SqlStatements.isQuery(query.sql(), database.dialect());
  }

  @Override
  public boolean needsCommitTask() {
    return database.isInBatchRun()
        && (followsWrite || database.hasDeferredScripts() || writesInTransaction());
  }

  @Override
  public String describe() {
    return "query on " + database + (key == null ? "" : ", " + key);
  }

  @Override
  public List<String> files() {
    return List.of();
  }

  @Override
  public long estimateBytes(int[] columns) {
    return estimatedRows
        * IntStream.of(columns)
            .map(place ->
                place < query.columns().size()
                        && query.columns().get(place).type().isStoredAsBytes()
                    ? BYTES_IN_TEXT
                    : Long.BYTES)
            .sum();
  }

  @Override
  public List<Split> split(long bytes) {
    long size = estimateBytes(IntStream.range(0, query.columns().size()).toArray()) / slices.size();
    return IntStream.range(0, slices.size())
        .<Split>mapToObj(number ->
            new Reader(
                database,
                query.withSql(slices.get(number).sql()),
                slices.get(number).values(),
                number,
                size))
        .toList();
  }

  private record Reader(
      Database database, Query query, List<Parameter> values, int number, long sizeInBytes)
      implements Split {
    @Override
    public void read(int[] columns, int blockRows, Receiver receiver) {
      Connections connections = new Connections(database);
      try {
        Link link = connections.hold();
        ResultSet rows = query.openForBlocks(link, values);
        BlockReader blocks = new BlockReader(query, columns, link, (long) number << BITS_FOR_ROWS);
        for (Block block = blocks.next(rows, blockRows);
            block.size() > 0;
            block = blocks.next(rows, blockRows)) {
          receiver.accept(block);
        }
        rows.close();
        connections.release();
      } catch (SQLException e) {
        throw connections.createFailure("read the query's rows", e);
      } finally {
        connections.close();
      }
    }
  }
}
