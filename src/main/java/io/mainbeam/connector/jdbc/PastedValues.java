package io.mainbeam.connector.jdbc;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static io.mainbeam.value.ValueType.STRING;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Nulls;
import io.mainbeam.expr.Operand;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Hop can paste a row's values into SQL in place of its question marks. This binds them instead: a
 * string that holds question marks becomes one value, put together for each row.
 */
final class PastedValues {
  private static final Pattern BEFORE_A_NAME =
      Pattern.compile("(?is)\\b(table|from|into|update|join|exists|call)\\s+$|[\\w.]$");
  private static final Pattern KEYWORD_BEFORE_A_VALUE =
      Pattern.compile("(?is)\\bdistinct\\s+from\\s+$");
  private static final int CONTEXT_LENGTH = 40;

  private final Changes changes;
  private final Database database;
  private final Deque<Operand> values;

  PastedValues(Changes changes, Database database, List<Operand> values) {
    this.changes = changes;
    this.database = database;
    this.values = new ArrayDeque<>(values);
  }

  /** Takes the next values for a statement. */
  Script.Step bind(String statement) {
    StringBuilder sql = new StringBuilder();
    List<Integer> places = new ArrayList<>();
    for (SqlSyntax.Token token : SqlSyntax.tokens(statement, database.dialect())) {
      String before = sql.substring(Math.max(0, sql.length() - CONTEXT_LENGTH));
      if (token.kind() == SqlSyntax.Kind.COMMENT || !token.text().contains("?")) {
        sql.append(token.text());
      } else if (token.kind() == SqlSyntax.Kind.OTHER
          || (BEFORE_A_NAME.matcher(before).find()
              && !KEYWORD_BEFORE_A_VALUE.matcher(before).find())) {
        throw new MainBeamException(
                NOT_SUPPORTED,
                "a question mark stands in a name or a block of code, where a field's text would"
                    + " become SQL")
            .withFix("use question marks only for values, and variables for names");
      } else {
        sql.append('?');
        places.add(
            changes.place(
                token.kind() == SqlSyntax.Kind.MARKER
                    ? database.argument(next())
                    : filled(token.text())));
      }
    }
    return new Script.Step(sql.toString(), places);
  }

  private Expression filled(String literal) {
    String[] pieces =
        literal.substring(1, literal.length() - 1).replace("''", "'").split("\\?", -1);
    Expression[] texts =
        Stream.generate(() -> Nulls.coalesce(next().as(STRING), Literal.of("")))
            .limit(pieces.length - 1)
            .toArray(Expression[]::new);
    return Calls.boxed(
        "fill_in",
        STRING,
        given -> {
          StringBuilder text = new StringBuilder(pieces[0]);
          for (int place = 0; place < given.length; place++) {
            text.append(given[place]).append(pieces[place + 1]);
          }
          return text.toString();
        },
        texts);
  }

  private Operand next() {
    if (values.isEmpty()) {
      throw new MainBeamException(
              BAD_SETTING, "the SQL has more question marks than there are parameters")
          .withFix("give one field for each question mark");
    }
    return values.pop();
  }
}
