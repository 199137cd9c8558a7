package io.mainbeam.error;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Where transforms write what their users ask them to log. */
public final class RowLog {
  private RowLog() {}

  /** Every line starts with the transform's name, so that no value can pass for another's line. */
  public static void write(String transform, List<String> lines) {
    String start = MainBeamException.withoutControls(transform) + " - ";
    // One call, so that the lines of two threads do not mix. The engines' own log may be off.
    System.err.println(
        lines.stream()
            .map(line -> start + Secrets.redact(line))
            .collect(joining(System.lineSeparator())));
  }
}
