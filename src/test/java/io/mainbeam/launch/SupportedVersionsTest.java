package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SupportedVersionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3.5.5-amzn-0 | 2.12.18 | 17 |
          4.0.2        | 2.13.16 | 17 |
          4.1.2        | 2.13.17 | 21 |
          4.3.0        | 2.13.18 | 25 |
          4.10.0       | 2.13.18 | 25 |
          3.5.5        | 2.12.18 | 25 | found Java 25, but Spark 3.5.5 needs Java 17 or 21
          4.1.2        | 2.13.17 | 23 | found Java 23, but Spark 4.1.2 needs Java 17 or 21
          3.5.1        | 2.13.8  | 17 | found Spark 3.5.1 with Scala 2.13.8
          3.4.1        | 2.12.17 | 17 | found Spark 3.4.1
          5.0.0        | 2.13.18 | 25 | found Spark 5.0.0
                       |         | 17 | use spark-submit
          """)
  void checksSpark(
      String sparkVersion, String scalaVersion, int javaVersion, String expectedError) {
    assertError(
        catchThrowable(() -> SupportedVersions.checkSpark(sparkVersion, scalaVersion, javaVersion)),
        expectedError);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.19.0      | 17 |
          1.20-vvr-11 | 21 |
          2.2.0       | 21 |
          2.3.0       | 25 |
          2.2.0       | 25 | found Java 25, but Flink 2.2.0 needs Java 17 or 21
          1.18.1      | 17 | found Flink 1.18.1
          1.2.0       | 17 | found Flink 1.2.0
                      | 17 | use flink run
          """)
  void checksFlink(String flinkVersion, int javaVersion, String expectedError) {
    assertError(
        catchThrowable(() -> SupportedVersions.checkFlink(flinkVersion, javaVersion)),
        expectedError);
  }

  private static void assertError(Throwable thrown, String expectedError) {
    if (expectedError == null) {
      assertThat(thrown).isNull();
    } else {
      assertThat(thrown).hasMessageContainingAll("WRONG_ENGINE", expectedError);
    }
  }
}
