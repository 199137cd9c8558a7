package io.mainbeam.connector.xml;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathScopeTest {
  @ParameterizedTest
  @ValueSource(strings = {".", "@id", "a/b[@c='..']", ".//a/text()", "concat(a, '/')", "../../@id"})
  void streamsPathsWithinTheElement(String path) {
    assertThat(PathScope.isStreamable(path)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"..", "../a", "/r/a", "//a", "a[. = /r/b]", "following::text()", "id('a')", "p:a"})
  void needsTheTreeForOtherPaths(String path) {
    assertThat(PathScope.isStreamable(path)).isFalse();
  }
}
