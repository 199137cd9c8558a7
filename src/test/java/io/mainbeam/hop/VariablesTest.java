package io.mainbeam.hop;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.error.MainBeamException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VariablesTest {
  private final Variables variables = new Variables();

  VariablesTest() {
    Map.of("A", "one", "B", "${A}/two", "P", "%%A%%", "LOOP", "${LOOP}x", "COST", "$5\\")
        .forEach((name, value) -> variables.set(name, value, "test"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ${B}/%%B%%   | one/two/one/two
          ${P}         | %%A%%
          %%P%%        | one
          ${a} ${A     | ${a} ${A
          ${X${A}}     | ${X${A}}
          $[41,42]     | AB
          ${COST}      | $5\\
          a#{none:x}   | a#{none:x}
          """)
  void followsHopsSyntax(String text, String expected) {
    assertThat(variables.resolve(text)).isEqualTo(expected);
  }

  @Test
  void aValueMayExtendTheOneBeforeIt() {
    variables.set("A", "${A}/more", "test");
    assertThat(variables.get("B")).isEqualTo("one/more/two");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "text"})
  void refusesValuesThatKeepDoubling(String innermost) {
    variables.set("V0", innermost, "test");
    for (int level = 1; level <= 45; level++) {
      variables.set("V" + level, ("${V" + (level - 1) + "}").repeat(2), "test");
    }
    assertThatThrownBy(() -> variables.get("V45")).hasMessageContaining("past the limit");
    assertThatThrownBy(
            () -> IntStream.range(0, 45).forEach(time -> variables.set("A", "${A}${A}", "test")))
        .hasMessageContaining("past the limit");
  }

  @Test
  void anyTextResolvesOrIsRefused() {
    Random random = new Random(3);
    List<String> pieces =
        List.of(
            "${", "}", "%%", "$[", "]", "#{", ":", "A", "B", "41", ",", "$", "\\", "\n", "é",
            "${A}", "%%B%%");
    Supplier<String> text =
        () ->
            random
                .ints(random.nextInt(9), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining());
    int refused = 0;
    for (int trial = 0; trial < 20_000; trial++) {
      Variables fuzzed = new Variables();
      String typed = text.get();
      try {
        List.of("A", "B", "A").forEach(name -> fuzzed.set(name, text.get(), "test"));
        String resolved = fuzzed.resolve(typed);
        if (!typed.matches("(?s).*(\\$\\{.*}|\\$\\[.*]|%%.*%%).*")) {
          assertThat(resolved).isEqualTo(typed);
        }
      } catch (MainBeamException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1, 10_000);
  }

  @Test
  void refusesLoopsResolversAndUnknownNamesInPaths() {
    variables.declareResolvers(List.of("vault"));
    assertThatThrownBy(() -> variables.resolve("${LOOP}"))
        .hasMessageContaining("LOOP refers to itself");
    assertThatThrownBy(() -> variables.resolve("#{vault:db:password}"))
        .hasMessageContaining("\"vault\" are not supported");
    assertThatThrownBy(() -> variables.resolveFully("${A}/${DAY}"))
        .hasMessageContaining("nothing sets the variable DAY");
  }
}
