package io.mainbeam.connector.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts users' SQL into tokens, with the quotes and comments that their database has. */
final class SqlSyntax {
  /** What a piece of SQL is. {@code TEXT} is a string in single quotes. */
  enum Kind {
    TEXT,
    COMMENT,
    MARKER,
    END,
    OTHER
  }

  record Token(Kind kind, String text) {}

  private static final String PLAIN_TEXT = "'(?:[^']++|'')*+'";
  private static final String ESCAPED_TEXT = "'(?:[^'\\\\]++|\\\\.|'')*+'";
  private static final Pattern COMMENT_MARK = Pattern.compile("/\\*|\\*/");
  private static final Map<Dialect, Pattern> PATTERNS = new ConcurrentHashMap<>();

  private SqlSyntax() {}

  static List<Token> tokens(String sql, Dialect dialect) {
    List<Token> tokens = new ArrayList<>();
    Matcher next = PATTERNS.computeIfAbsent(dialect, SqlSyntax::pattern).matcher(sql);
    int at = 0;
    while (next.find(at)) {
      Kind kind =
          Stream.of(Kind.values())
              .filter(one -> next.start(one.name()) >= 0)
              .findFirst()
              .orElseThrow();
      int end =
          dialect.nestsComments() && sql.startsWith("/*", at)
              ? endOfNested(sql, at).orElse(next.end())
              : next.end();
      tokens.add(new Token(kind, sql.substring(at, end)));
      at = end;
    }
    return tokens;
  }

  private static OptionalInt endOfNested(String sql, int start) {
    Matcher mark = COMMENT_MARK.matcher(sql).region(start, sql.length());
    for (int depth = 0; mark.find(); ) {
      depth += mark.group().equals("/*") ? 1 : -1;
      if (depth == 0) {
        return OptionalInt.of(mark.end());
      }
    }
    return OptionalInt.empty();
  }

  private static Pattern pattern(Dialect dialect) {
    return Pattern.compile(
        String.join(
            "|",
            "(?<TEXT>" + (dialect.isMySql() ? ESCAPED_TEXT : PLAIN_TEXT) + ")",
            // Hints, and code that only MySQL or MariaDB runs, are no comments.
            "(?<COMMENT>(?:" + lineCommentStart(dialect) + ")[^\\r\\n]*+|/\\*(?![+!]|M!).*?\\*/)",
            "(?<MARKER>\\?(?!\\?))",
            "(?<END>;)",
            "(?<OTHER>" + ownQuotes(dialect),
            "\"[^\"]*+\"|`[^`]*+`|/\\*.*?\\*/|\\?\\?|\\w[\\w$]*+|\\s++|.)"),
        Pattern.DOTALL);
  }

  private static String lineCommentStart(Dialect dialect) {
    return switch (dialect) {
      // Within a line, 5--3 is a sum there.
      case MYSQL, MARIADB -> "#|--(?!\\S)|(?<=(?:^|[\\r\\n;])[ \\t]{0,80})--";
      case H2 -> "--|//";
      case SNOWFLAKE, POSTGRESQL, SQLSERVER, JTDS, ORACLE, SQLITE, DUCKDB, OTHER -> "--";
    };
  }

  private static String ownQuotes(Dialect dialect) {
    return switch (dialect) {
      case MYSQL, MARIADB -> ESCAPED_TEXT.replace('\'', '"');
      case SQLSERVER, JTDS, SQLITE -> "\\[(?:[^]]++|]])*+]";
      case ORACLE -> "[nN]?[qQ]'(?:\\[.*?]|\\{.*?}|\\(.*?\\)|<.*?>|(?<mark>\\S).*?\\k<mark>)'";
      case POSTGRESQL, H2, DUCKDB, SNOWFLAKE, OTHER ->
          "[eE]" + ESCAPED_TEXT + "|(?<tag>\\$(?:[A-Za-z_]\\w*+)?\\$).*?\\k<tag>";
    };
  }
}
