package io.mainbeam.connector.json;

import static java.util.Objects.requireNonNullElse;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * JSON paths of only names, indexes and wildcards, which agree up to their last wildcard and of
 * which none leads into another. One pass of a parser reads them all.
 *
 * @param toRows the steps to the values that become rows
 * @param inRow for each field, the steps from there
 */
record PlainPaths(List<Step> toRows, List<List<Step>> inRow) implements Serializable {
  private static final Pattern STEP =
      Pattern.compile(
          "\\G(?:(?<all>\\.?\\[\\*]|\\.\\*)|\\.?\\[(?<index>\\d{1,9})]|\\.?\\['(?<quoted>[^'\\\\]*)']|\\.(?<name>[\\p{L}\\p{N}_@$:-]+))");

  /**
   * To a member by its name, to an element by its index, or with neither to all that a value holds.
   */
  record Step(@Nullable String name, int index) implements Serializable {
    static final Step ALL = new Step(null, -1);
  }

  static Optional<PlainPaths> of(List<String> paths) {
    Set<List<Step>> starts = new HashSet<>();
    List<List<Step>> ends = new ArrayList<>();
    for (String path : paths) {
      List<Step> steps = parse(path.strip());
      if (steps == null) {
        return Optional.empty();
      }
      int split = steps.lastIndexOf(Step.ALL) + 1;
      starts.add(List.copyOf(steps.subList(0, split)));
      ends.add(List.copyOf(steps.subList(split, steps.size())));
    }
    boolean nests =
        ends.stream()
            .anyMatch(end ->
                ends.stream()
                    .anyMatch(other ->
                        other.size() > end.size() && other.subList(0, end.size()).equals(end)));
    return starts.size() == 1 && !nests
        ? Optional.of(new PlainPaths(starts.iterator().next(), ends))
        : Optional.empty();
  }

  private static @Nullable List<Step> parse(String path) {
    String rest = path.startsWith("$") ? path.substring(1) : "." + path;
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(rest);
    int end = 0;
    while (step.find()) {
      end = step.end();
      if (step.group("index") != null) {
        steps.add(new Step(null, Integer.parseInt(step.group("index"))));
      } else {
        steps.add(
            step.group("all") != null
                ? Step.ALL
                : new Step(requireNonNullElse(step.group("name"), step.group("quoted")), -1));
      }
    }
    return end == rest.length() ? steps : null;
  }
}
