package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.INTEGER;

import io.mainbeam.error.MainBeamException;
import java.io.Serializable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Parts a query by ranges of a whole-number column. A comment in the SQL asks for it, as Hop's
 * editor keeps that and would drop a setting of ours.
 *
 * @param unordered the query without its ORDER BY
 */
record SplitKey(String column, int parts, String unordered, boolean isOrdered)
    implements Serializable {
  private static final int MOST_PARTS = 4096;
  private static final Pattern REQUEST =
      Pattern.compile("(?is)(?:--|/\\*)\\s*mainbeam:\\s*(.*?)\\s*(?:\\*/)?");
  private static final Pattern SPLIT = Pattern.compile("(?i)split by (\\S+)(?: into (\\d{1,9}))?");

  /** The comment's request, if there is one. */
  static Optional<String> request(String sql, Dialect dialect) {
    return SqlSyntax.tokens(sql, dialect).stream()
        .filter(token -> token.kind() == SqlSyntax.Kind.COMMENT)
        .map(token -> REQUEST.matcher(token.text()))
        .filter(Matcher::matches)
        .map(found -> found.group(1))
        .findFirst();
  }

  static SplitKey of(String request, Query query, Link link) throws SQLException {
    Matcher split = SPLIT.matcher(request);
    int parts =
        !split.matches()
            ? 0
            : split.group(2) == null
                ? link.database().limits().connections()
                : Integer.parseInt(split.group(2));
    if (parts < 1 || parts > MOST_PARTS) {
      throw refusal(MainBeamException.quote(request) + " is not understood")
          .withFix(
              "write -- mainbeam: split by COLUMN into PARTS, with at most %s parts"
                  .formatted(MOST_PARTS));
    }
    String name = split.group(1);
    SqlColumn key =
        query.columns().stream()
            .filter(column ->
                column.name().equalsIgnoreCase(name)
                    && (column.type() == INTEGER || column.scale() == 0))
            .findFirst()
            .orElseThrow(() ->
                refusal(
                    "it gives no column of whole numbers called " + MainBeamException.quote(name)));
    Matcher order =
        Pattern.compile(
                "(?is)\\border\\s+by\\s+(?:\\w+\\.)?[\"`]?"
                    + Pattern.quote(name)
                    + "[\"`]?(?:\\s+asc)?$")
            .matcher(query.sql());
    boolean isOrdered = order.find();
    String unordered = isOrdered ? query.sql().substring(0, order.start()) : query.sql();
    if (query.limit() > 0 || ordersOrLimits(unordered, link.dialect())) {
      throw refusal(
              "it has a limit, or an order other than that of " + MainBeamException.quote(name))
          .withFix("sort or sample the rows in a later transform, or do not split");
    }
    return new SplitKey(link.quote(key.name()), parts, unordered, isOrdered);
  }

  /** The outer ranges are open, and one of them has the nulls, so that every row is in just one. */
  List<QuerySource.Slice> slices(Link link) throws SQLException {
    String from = " FROM (" + unordered + ") q";
    long[] bounds;
    try (ResultSet span =
        link.prepare("SELECT MIN(%1$s), MAX(%1$s)%2$s".formatted(column, from), List.of())
            .executeQuery()) {
      // With no rows both read as 0, which gives no bounds.
      bounds = span.next() ? boundsBetween(span.getLong(1), span.getLong(2)) : new long[0];
    }
    List<QuerySource.Slice> slices = new ArrayList<>();
    for (int part = 0; part <= bounds.length; part++) {
      StringJoiner range = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
      List<Parameter> values = new ArrayList<>();
      if (part > 0) {
        range.add(Operator.AT_LEAST.toSql(column));
        values.add(Parameter.of(INTEGER, bounds[part - 1]));
      }
      if (part < bounds.length) {
        range.add(Operator.BELOW.toSql(column));
        values.add(Parameter.of(INTEGER, bounds[part]));
      }
      boolean hasNulls =
          bounds.length > 0 && part == (link.dialect().sortsNullLast() ? bounds.length : 0);
      slices.add(
          new QuerySource.Slice(
              "SELECT *"
                  + from
                  + range
                  + (hasNulls ? " OR " + Operator.IS_NULL.toSql(column) : "")
                  + (isOrdered ? " ORDER BY " + column : ""),
              values));
    }
    return slices;
  }

  @Override
  public String toString() {
    return "split by %s into %s".formatted(column, parts);
  }

  static MainBeamException refusal(String reason) {
    return new MainBeamException(BAD_SETTING, "cannot split the query: " + reason);
  }

  private long[] boundsBetween(long least, long greatest) {
    double width = ((double) greatest - (double) least + 1) / parts;
    return IntStream.range(1, parts)
        .mapToLong(part -> least + (long) (width * part))
        .filter(bound -> bound > least && bound <= greatest)
        .distinct()
        .sorted()
        .toArray();
  }

  private static boolean ordersOrLimits(String sql, Dialect dialect) {
    int depth = 0;
    for (SqlSyntax.Token token : SqlSyntax.tokens(sql, dialect)) {
      depth += token.text().equals("(") ? 1 : token.text().equals(")") ? -1 : 0;
      if (depth == 0 && token.text().matches("(?i)order|limit|fetch|top")) {
        return true;
      }
    }
    return false;
  }
}
