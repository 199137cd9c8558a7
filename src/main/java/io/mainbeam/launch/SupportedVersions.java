package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.WRONG_ENGINE;

import io.mainbeam.error.MainBeamException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The releases of Spark and Flink that this jar runs on, and the Java that each can run on. */
final class SupportedVersions {
  static final String SUMMARY = "Spark 3.5 and 4, and Flink 1.19, 1.20 and 2";

  private static final String SPARK = "Spark 3.5 with Scala 2.12, or Spark 4 with Scala 2.13";
  private static final String FLINK = "Flink 1.19, 1.20 or 2";

  /** From Java 23 on, {@code Subject.getSubject} throws, and these engines' Hadoop calls it. */
  private static final int MAX_JAVA_OF_OLDER_ENGINES = 22;

  private SupportedVersions() {}

  static boolean isSpark4(@Nullable String sparkVersion) {
    return isInLine(sparkVersion, "4");
  }

  static boolean isFlink2(@Nullable String flinkVersion) {
    return isInLine(flinkVersion, "2");
  }

  static void checkSpark(
      @Nullable String sparkVersion, @Nullable String scalaVersion, int javaVersion) {
    if (sparkVersion == null) {
      throw createAbsentError("Spark", "spark-submit", SPARK);
    }
    boolean isSupported =
        isSpark4(sparkVersion)
            ? isInLine(scalaVersion, "2.13")
            : isInLine(sparkVersion, "3.5") && isInLine(scalaVersion, "2.12");
    if (!isSupported) {
      throw createVersionError(
          "Spark %s with Scala %s".formatted(sparkVersion, scalaVersion), SPARK);
    }
    if (isInLine(sparkVersion, "3.5", "4.0", "4.1")) {
      checkJava("Spark " + sparkVersion, javaVersion, "JAVA_HOME for spark-submit and the workers");
    }
  }

  static void checkFlink(@Nullable String flinkVersion, int javaVersion) {
    if (flinkVersion == null) {
      throw createAbsentError("Flink", "flink run", FLINK);
    }
    if (!isInLine(flinkVersion, "1.19", "1.20", "2")) {
      throw createVersionError("Flink " + flinkVersion, FLINK);
    }
    if (isInLine(flinkVersion, "1", "2.0", "2.1", "2.2")) {
      checkJava("Flink " + flinkVersion, javaVersion, "env.java.home in Flink's config.yaml");
    }
  }

  private static void checkJava(String engine, int javaVersion, String setting) {
    if (javaVersion > MAX_JAVA_OF_OLDER_ENGINES) {
      throw new MainBeamException(
              WRONG_ENGINE,
              "found Java %s, but %s needs Java 17 or 21".formatted(javaVersion, engine))
          .withFix("set %s to one of those".formatted(setting));
    }
  }

  /** Vendors add suffixes, as in {@code 1.20-vvr-11} and {@code 3.5.5-amzn-0}. */
  private static boolean isInLine(@Nullable String version, String... lines) {
    return version != null
        && Stream.of(lines)
            .anyMatch(line -> version.startsWith(line + ".") || version.startsWith(line + "-"));
  }

  private static MainBeamException createAbsentError(
      String engine, String launcher, String supported) {
    return new MainBeamException(
        WRONG_ENGINE,
        "the run configuration is for %1$s, but %1$s did not start this program; use %2$s from %3$s"
            .formatted(engine, launcher, supported));
  }

  private static MainBeamException createVersionError(String found, String supported) {
    return new MainBeamException(
        WRONG_ENGINE, "found %s, but this jar needs %s".formatted(found, supported));
  }
}
