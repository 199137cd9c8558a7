package io.mainbeam.inspect;

import static java.util.stream.Collectors.joining;

import com.google.common.xml.XmlEscapers;
import io.mainbeam.error.Secrets;
import java.math.BigDecimal;
import java.util.List;

/** The results of unit tests in the XML that CI servers read. */
final class JunitReport {
  /** How every report starts. */
  static final String SIGNATURE =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"MainBeam\"";

  private JunitReport() {}

  static String of(List<UnitTests.Result> results) {
    return "%s tests=\"%s\" failures=\"%s\" errors=\"%s\">\n%s</testsuite>\n"
        .formatted(
            SIGNATURE,
            results.size(),
            results.stream().filter(result -> result.ran() && !result.problem().isEmpty()).count(),
            results.stream().filter(result -> !result.ran()).count(),
            results.stream().map(JunitReport::testCase).collect(joining()));
  }

  private static String testCase(UnitTests.Result result) {
    String problem =
        "<%1$s message=\"%2$s\">%3$s</%1$s>"
            .formatted(
                result.ran() ? "failure" : "error",
                attribute(result.problem().replaceAll("\\s+", " ")),
                XmlEscapers.xmlContentEscaper().escape(Secrets.redact(result.problem())));
    return "  <testcase name=\"%s\" classname=\"%s\" time=\"%s\">%s</testcase>\n"
        .formatted(
            attribute(result.test()),
            attribute(result.pipeline()),
            BigDecimal.valueOf(result.time().toMillis(), 3),
            result.problem().isEmpty() ? "" : problem);
  }

  private static String attribute(String text) {
    return XmlEscapers.xmlAttributeEscaper().escape(Secrets.redact(text));
  }
}
