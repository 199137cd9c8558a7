package io.mainbeam.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The practical limit on one machine, through DuckDB's JDBC driver: WORKLOAD DATA OUT. */
public final class DuckDbJob {
  private static final String DATES = "dateformat '%Y/%m/%d'";

  private DuckDbJob() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    Workload workload = Workload.named(arguments[0]);
    Path out = Files.createDirectories(Path.of(arguments[2]));
    run(
        Path.of(arguments[1]),
        workload.tables(),
        "copy (%s) to '%s' (format csv, header %s, %s%s)"
            .formatted(
                workload.sql(),
                workload.isPartitioned() ? out : out.resolve("out.csv"),
                workload.equals(Workload.QUOTED),
                DATES,
                workload.isPartitioned() ? ", partition_by (folder)" : ""));
  }

  static void run(Path data, List<Table> tables, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("set autoinstall_known_extensions = false");
      for (Table table : tables) {
        statement.execute("create view %s as from %s".formatted(table.name(), reader(data, table)));
      }
      statement.execute(sql);
    }
  }

  private static String reader(Path data, Table table) {
    String files = "'" + data + "/" + table.files() + "'";
    return table.equals(Table.PARQUET)
        ? files
        : "read_csv(%s, auto_detect = false, delim = '%s', header = %s, quote = '\"', escape = '\"', %s, columns = {%s})"
            .formatted(
                files,
                table.isQuoted() ? "," : ";",
                table.isQuoted(),
                DATES.replace(" ", " = "),
                table.schema().replaceAll("(\\w+) ([\\w(),]+?)(, |$)", "'$1': '$2'$3"));
  }
}
