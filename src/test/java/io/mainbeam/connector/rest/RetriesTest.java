package io.mainbeam.connector.rest;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetriesTest {
  @ParameterizedTest
  @CsvSource({"7, 7000", "soon, 0", "-1, 0"})
  void readsThePauseThatAServerAsksFor(String header, long millis) {
    assertThat(
            Retries.askedMillis(
                HttpHeaders.of(Map.of("retry-after", List.of(header)), (name, value) -> true)))
        .isEqualTo(millis);
  }
}
