package io.mainbeam.bench;

import io.mainbeam.launch.CaseFile;
import io.mainbeam.launch.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One entry of {@code bench/transforms.txt}, which describes the format.
 *
 * @param words the type id, and the words after it
 * @param sections the whole pipeline, as the sections of a {@code .case} file
 */
record Trial(List<String> words, String sections) {
  private static final Pattern SHARED_TRANSFORM =
      Pattern.compile("--- (?:transform|expect) (\\w+)");

  static List<Trial> all() throws IOException {
    String[] entries = Files.readString(Path.of("bench/transforms.txt")).split("(?m)^=== ", -1);
    return Stream.of(entries).skip(1).map(entry -> of(entry, entries[0])).toList();
  }

  static Trial named(String type) throws IOException {
    return all().stream().filter(trial -> trial.type().equals(type)).findFirst().orElseThrow();
  }

  private static Trial of(String entry, String shared) {
    String[] lines = entry.split("\n", 2);
    String[] header = lines[0].split(" \\| ", 2);
    List<String> words = List.of(header[0].split(" "));
    String hops = header.length > 1 ? header[1].replace(", ", "\n") : "in -> it -> out";
    List<String> stops = List.of(hops.split("\\W+"));
    StringBuilder sections = new StringBuilder();
    for (String section : shared.split("(?m)^(?=--- )", -1)) {
      Matcher transform = SHARED_TRANSFORM.matcher(section);
      if (!transform.lookingAt() || stops.contains(transform.group(1))) {
        sections.append(section);
      }
    }
    sections.append(
        "--- hops\n%s\n--- transform it: %s\n%s".formatted(hops, words.get(0), lines[1].strip()));
    return new Trial(words, sections.toString());
  }

  String type() {
    return words.get(0);
  }

  boolean says(String word) {
    return words.contains(word);
  }

  /** By how much it has fewer rows than the others. */
  int divisor() {
    return says("tenth") ? 10 : says("hundredth") ? 100 : 1;
  }

  /** Lays the pipeline out in a folder, and makes the files that it reads. */
  Launcher prepare(TrialData data, Path folder) throws IOException {
    return new CaseFile(data.provideFor(sections), folder)
        .launcher("Local")
        .withVariable("DATA", data.folder().toString())
        .withVariable("ROWS", Integer.toString(data.rows()))
        .withVariable("URL", data.url());
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
