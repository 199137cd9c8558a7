package io.mainbeam.transform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.launch.StreamFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

/** Holds {@code docs/transforms.md} to the code. {@code -Dregenerate} writes it again. */
class ReferencePageTest {
  private static final Path PAGE = Path.of("docs/transforms.md");
  private static final String START =
      """
      # Transforms

      These are the transforms that MainBeam runs; `--list-transforms` prints their type ids. Any other, and any setting
      that is not supported and would change the result, is refused by name before launch. Each has its error hop where
      Hop has one. [Differences from Hop](differences.md) lists where a result is not Hop's, and
      [Architecture](architecture.md#your-own-transform) shows how to add a transform.

      | Transform | Type id | Notes |
      |---|---|---|
      """;

  @Test
  void listsEveryTransform() throws IOException {
    String page =
        ServiceLoader.load(Plugin.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(plugin -> !(plugin instanceof StreamFixtures))
            .flatMap(plugin -> plugin.transforms().entrySet().stream())
            .map(type -> {
              Summary summary =
                  requireNonNull(
                      type.getValue().getAnnotation(Summary.class),
                      type.getKey() + " has no summary");
              return "| %s | `%s` | %s |\n"
                  .formatted(summary.name(), type.getKey(), summary.note().replace("|", "\\|"));
            })
            .sorted(String.CASE_INSENSITIVE_ORDER)
            .collect(joining("", START, ""));
    if (System.getProperty("regenerate") != null) {
      Files.writeString(PAGE, page);
    }
    assertThat(PAGE)
        .as("run mvn test -Dtest=ReferencePageTest -Dregenerate")
        .content(UTF_8)
        .isEqualTo(page);
  }
}
