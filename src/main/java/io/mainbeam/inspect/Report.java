package io.mainbeam.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Place;
import io.mainbeam.hop.PipelineFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A run as one HTML page, which loads nothing and runs no script. */
public final class Report {
  /** How every report starts. */
  public static final String SIGNATURE =
      """
      <!DOCTYPE html>
      <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      """;

  private Report() {}

  public static String of(
      PipelineFile pipeline, String engine, String planText, RunSummary summary) {
    long longest =
        summary.transforms().stream().mapToLong(rows -> rows.time().toNanos()).max().orElse(0);
    String table =
        summary.transforms().stream()
            .map(rows ->
                format(
                    "<tr><td>%s<td>%,d<td>%,d<td class=\"%s\">%,d<td>%s<td><span class=\"bar\""
                        + " style=\"width:%d%%\"></span>%n",
                    GraphPicture.escape(rows.name()),
                    rows.in(),
                    rows.out(),
                    rows.rejected() > 0 ? "rejected" : "",
                    rows.rejected(),
                    time(rows.time()),
                    100 * rows.time().toNanos() / Math.max(1, longest)))
            .collect(
                joining(
                    "",
                    "<table><tr><th>Transform<th>Rows in<th>Rows out<th>Rejected<th>Time<th>\n",
                    "</table>\n"));
    return page(
        pipeline,
        format(
            "<p class=\"status\">Finished on %s in %s</p>",
            GraphPicture.escape(engine), time(summary.time())),
        GraphPicture.of(pipeline, summary.transforms(), ""),
        table
            + summary.notes().stream()
                .map(note -> "<p>" + GraphPicture.escape(note) + "</p>\n")
                .collect(joining())
            + "<p class=\"aside\">A transform's time is the sum over all threads. The engine's"
            + " start-up and shuffles are in none of them.</p>\n"
            + "<details><summary>The plan, and why</summary><pre>%s</pre></details>"
                .formatted(GraphPicture.escape(planText)));
  }

  public static String ofFailure(PipelineFile pipeline, String engine, MainBeamException failure) {
    Place place = failure.place();
    return page(
        pipeline,
        format(
            "<p class=\"status failed\">Failed on %s</p><pre>%s</pre>",
            GraphPicture.escape(engine), GraphPicture.escape(failure.getMessage())),
        GraphPicture.of(pipeline, List.of(), place == null ? "" : place.transform()),
        "");
  }

  static String time(Duration time) {
    return time.toMillis() < 1000
        ? time.toMillis() + " ms"
        : format("%,.1f s", time.toMillis() / 1000.0);
  }

  static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  private static String page(PipelineFile pipeline, String status, String graph, String details) {
    return SIGNATURE
        + format(
            """
            <title>%1$s</title><style>%2$s</style>
            <h1>%1$s</h1>%3$s
            <figure>%4$s</figure>
            %5$s
            </html>
            """,
            GraphPicture.escape(pipeline.name()), style(), status, graph, details);
  }

  private static String style() {
    try {
      return Resources.toString(Resources.getResource(Report.class, "report.css"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
