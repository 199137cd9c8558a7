package io.mainbeam.inspect;

import static java.util.Objects.requireNonNull;

import com.google.common.html.HtmlEscapers;
import io.mainbeam.error.Secrets;
import io.mainbeam.hop.PipelineFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** A pipeline as SVG, laid out as in Hop's editor, with what a run counted. */
final class GraphPicture {
  private static final int WIDTH = 168;
  private static final int HEIGHT = 78;
  private static final int GAP = 28;
  private static final int LONGEST_NAME = 22;
  private static final double LARGEST_SCALE = 4;

  private record Point(double x, double y) {}

  private final PipelineFile pipeline;
  private final Map<String, Point> centres = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final StringBuilder svg = new StringBuilder();

  private GraphPicture(PipelineFile pipeline) {
    this.pipeline = pipeline;
    List<PipelineFile.TransformEntry> all = pipeline.transforms();
    boolean drawn =
        all.stream().map(PipelineFile.TransformEntry::position).distinct().count() == all.size();
    double scale = scale(all);
    int left = all.stream().mapToInt(entry -> entry.position().x()).min().orElse(0);
    int top = all.stream().mapToInt(entry -> entry.position().y()).min().orElse(0);
    for (PipelineFile.TransformEntry entry : all) {
      int place = centres.size();
      Point corner =
          drawn
              ? new Point(
                  (entry.position().x() - left) * scale, (entry.position().y() - top) * scale)
              : new Point(
                  (double) (place % 5) * (WIDTH + 2 * GAP),
                  Math.floor(place / 5.0) * (HEIGHT + 2 * GAP));
      centres.put(
          entry.name(), new Point(corner.x() + GAP + WIDTH / 2.0, corner.y() + GAP + HEIGHT / 2.0));
    }
  }

  /** {@code failed} is the transform to mark, or empty. */
  static String of(PipelineFile pipeline, List<RunSummary.TransformRows> counts, String failed) {
    GraphPicture picture = new GraphPicture(pipeline);
    pipeline.hops().forEach(picture::addHop);
    for (PipelineFile.TransformEntry entry : pipeline.transforms()) {
      picture.addBox(
          entry,
          counts.stream().filter(rows -> rows.name().equals(entry.name())).findFirst(),
          entry.name().equals(failed));
    }
    double width =
        picture.centres.values().stream().mapToDouble(Point::x).max().orElse(0) + WIDTH / 2.0 + GAP;
    double height =
        picture.centres.values().stream().mapToDouble(Point::y).max().orElse(0)
            + HEIGHT / 2.0
            + GAP;
    return Report.format(
        "<svg role=\"img\" aria-label=\"The pipeline\" viewBox=\"0 0 %.0f %.0f\""
            + " style=\"max-width:%1$.0fpx;min-width:%.0fpx\">%n%s</svg>",
        width, height, width * 0.6, picture.svg);
  }

  /** Hop's icons are small, so the drawing grows until the boxes have room. */
  private static double scale(List<PipelineFile.TransformEntry> all) {
    double scale = 1;
    for (int first = 0; first < all.size(); first++) {
      for (int second = 0; second < first; second++) {
        double across = Math.abs(all.get(first).position().x() - all.get(second).position().x());
        double down = Math.abs(all.get(first).position().y() - all.get(second).position().y());
        scale = Math.max(scale, Math.min((WIDTH + GAP) / across, (HEIGHT + GAP) / down));
      }
    }
    return Math.min(scale, LARGEST_SCALE);
  }

  private void addHop(PipelineFile.Hop hop) {
    Point from = centres.get(hop.from());
    Point to = centres.get(hop.to());
    if (from == null || to == null || from.equals(to)) {
      return;
    }
    double across = to.x() - from.x();
    double down = to.y() - from.y();
    double toEdge = Math.min(WIDTH / 2.0 / Math.abs(across), HEIGHT / 2.0 / Math.abs(down));
    boolean forErrors =
        pipeline.errorHops().stream()
            .anyMatch(error ->
                error.from().equalsIgnoreCase(hop.from()) && error.to().equalsIgnoreCase(hop.to()));
    svg.append(
        Report.format(
            "<g class=\"hop %s\"><path d=\"M%.0f %.0fL%.0f %.0f\"/><polygon points=\"0,0 -10,-5"
                + " -10,5\" transform=\"translate(%4$.0f %5$.0f) rotate(%.0f)\"/></g>%n",
            !hop.isEnabled() ? "disabled" : forErrors ? "errors" : "",
            from.x(),
            from.y(),
            to.x() - across * toEdge,
            to.y() - down * toEdge,
            Math.toDegrees(Math.atan2(down, across))));
  }

  private void addBox(
      PipelineFile.TransformEntry entry,
      Optional<RunSummary.TransformRows> counts,
      boolean failed) {
    Point centre = requireNonNull(centres.get(entry.name()));
    long rejected = counts.map(RunSummary.TransformRows::rejected).orElse(0L);
    svg.append(
        Report.format(
            """
            <g class="transform %s" transform="translate(%.0f %.0f)"><title>%s</title><rect x="%d" y="%d" width="%d" height="%d" rx="8"/>
            <text y="-20" class="name">%s</text><text y="-5" class="type">%s</text><text y="13">%s</text><text y="29" class="rejected">%s</text></g>
            """,
            failed ? "failed" : counts.isEmpty() ? "idle" : "",
            centre.x(),
            centre.y(),
            escape(entry.name()),
            -WIDTH / 2,
            -HEIGHT / 2,
            WIDTH,
            HEIGHT,
            escape(StringUtils.abbreviate(entry.name(), LONGEST_NAME)),
            escape(entry.place().type()),
            counts
                .map(rows -> Report.format("%,d rows · %s", rows.out(), Report.time(rows.time())))
                .orElse(""),
            failed ? "failed" : rejected > 0 ? Report.format("%,d rejected", rejected) : ""));
  }

  static String escape(String text) {
    return HtmlEscapers.htmlEscaper().escape(Secrets.redact(text));
  }
}
