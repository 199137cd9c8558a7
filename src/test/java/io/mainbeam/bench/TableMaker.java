package io.mainbeam.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;

/** Writes each table once, seeded, when a workload first needs it. */
final class TableMaker {
  private static final int SMALL_FILES = 10_000;
  private static final int GZIP_FILES = 8;
  private static final int ROWS_FOR_A_WIDE_ONE = 20;

  private final Path folder;
  private final int rows;
  private final long seed;
  private final Set<Table> made = new HashSet<>(Set.of(Table.ORDERS, Table.CUSTOMERS));

  TableMaker(Path folder, int rows, long seed) throws IOException {
    this.folder = folder;
    this.rows = rows;
    this.seed = seed;
    MakeData.write(folder, rows, Math.max(1, rows / 10), seed);
  }

  void provide(Table table) throws IOException, SQLException {
    if (!made.add(table)) {
      return;
    }
    if (table.equals(Table.REVIEWS)) {
      MakeData.writeReviews(folder, rows, seed);
    } else if (table.equals(Table.SKEWED)) {
      skew();
    } else if (table.equals(Table.SMALL_FILES)) {
      cut(table, SMALL_FILES);
    } else if (table.equals(Table.GZIP)) {
      cut(table, GZIP_FILES);
    } else if (table.equals(Table.PARQUET)) {
      DuckDbJob.run(
          folder,
          List.of(Table.ORDERS),
          "copy orders to '%s'".formatted(folder.resolve(table.files())));
    } else if (table.equals(Table.PAYMENTS)) {
      writePayments();
    } else {
      writeWide();
    }
  }

  /** Gives every second order to one customer. */
  private void skew() throws IOException {
    try (BufferedReader orders = Files.newBufferedReader(folder.resolve(Table.ORDERS.files()));
        Writer out = create(Table.SKEWED.files())) {
      for (int row = 0; row < rows; row++) {
        String[] parts = orders.readLine().split(";", 3);
        out.write(parts[0] + ";" + (row % 2 == 0 ? "1" : parts[1]) + ";" + parts[2] + "\n");
      }
    }
  }

  private void cut(Table table, int files) throws IOException {
    try (BufferedReader orders = Files.newBufferedReader(folder.resolve(Table.ORDERS.files()))) {
      for (long file = 0, row = 0; file < files; file++) {
        try (Writer out = create(table.files().replace("*", "%05d".formatted(file)))) {
          for (; row < (file + 1) * rows / files; row++) {
            out.write(orders.readLine() + "\n");
          }
        }
      }
    }
  }

  private void writePayments() throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    DecimalFormat money =
        new DecimalFormat("#,##0.00", DecimalFormatSymbols.getInstance(Locale.US));
    DateTimeFormatter due = DateTimeFormatter.ofPattern("dd-MMM-yy hh:mm a", Locale.US);
    DateTimeFormatter booked = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS", Locale.US);
    try (Writer out = create(Table.PAYMENTS.files())) {
      for (int id = 1; id <= rows / 2; id++) {
        // Never in the small hours, which a change of the clocks may skip.
        LocalDateTime time =
            LocalDateTime.of(2020, 1, 1, 6, 0)
                .plusDays(random.nextInt(2000))
                .plus(Duration.ofMillis(random.nextInt(50_000_000)));
        out.write(
            id
                + ";"
                + money.format(random.nextInt(500_000_000) / 100.0)
                + ";"
                + due.format(time.plusDays(30))
                + ";"
                + booked.format(time)
                + "\n");
      }
    }
  }

  private void writeWide() throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    try (Writer out = create(Table.WIDE.files())) {
      for (int row = 0; row < rows / ROWS_FOR_A_WIDE_ONE; row++) {
        for (int place = 0; place < Table.WIDE_COLUMNS; place++) {
          out.write(
              place % 2 == 0
                  ? String.valueOf(random.nextInt(1 << (10 + place % 20)))
                  : MakeData.word(random, random.nextInt(2, 12)));
          out.write(place == Table.WIDE_COLUMNS - 1 ? '\n' : ';');
        }
      }
    }
  }

  private Writer create(String name) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    OutputStream out = Files.newOutputStream(file);
    return new BufferedWriter(
        new OutputStreamWriter(name.endsWith(".gz") ? quickGzip(out) : out, UTF_8), 1 << 16);
  }

  private static OutputStream quickGzip(OutputStream out) throws IOException {
    return new GZIPOutputStream(out, 1 << 16) {
      {
        def.setLevel(1);
      }
    };
  }
}
