package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import io.mainbeam.connector.jdbc.SqlSyntax.Kind;
import io.mainbeam.connector.jdbc.SqlSyntax.Token;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.Variables;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the statements and the markers in users' SQL, without being misled by quotes or comments.
 */
final class SqlText {
  private SqlText() {}

  /** The statements of a script, without comments and closing semicolons. Hints stay. */
  static List<String> statements(String script, Dialect dialect) {
    List<StringBuilder> statements = new ArrayList<>(List.of(new StringBuilder()));
    for (Token token : SqlSyntax.tokens(script, dialect)) {
      if (token.kind() == Kind.END) {
        statements.add(new StringBuilder());
      } else {
        statements
            .get(statements.size() - 1)
            .append(token.kind() == Kind.COMMENT ? " " : token.text());
      }
    }
    return statements.stream()
        .map(text -> text.toString().strip())
        .filter(text -> !text.isEmpty())
        .toList();
  }

  static int countMarkers(String sql, Dialect dialect) {
    return (int)
        SqlSyntax.tokens(sql, dialect).stream()
            .filter(token -> token.kind() == Kind.MARKER)
            .count();
  }

  /** A transform's SQL, which must be there. */
  static String read(String sql, boolean replacesVariables, Variables variables) {
    if (sql.isBlank()) {
      throw new MainBeamException(BAD_SETTING, "it has no SQL").withFix("write some");
    }
    return replacesVariables ? variables.resolve(sql) : sql;
  }

  static MainBeamException mismatch(int markers, int values) {
    return new MainBeamException(
            BAD_SETTING,
            "the SQL has %s question marks, but gets %s values".formatted(markers, values))
        .withFix("give one field for each question mark");
  }
}
