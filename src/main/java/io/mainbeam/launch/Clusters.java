package io.mainbeam.launch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Finds out which engine started this program, without needing its classes. */
final class Clusters {
  private Clusters() {}

  /** The version of the Spark on the class path, if there is one. */
  static @Nullable String findSparkVersion() {
    return property("spark-version-info.properties", "version");
  }

  static @Nullable String findScalaVersion() {
    return property("library.properties", "version.number");
  }

  /** The version of the Flink on the class path, if there is one. */
  static @Nullable String findFlinkVersion() {
    return property(".flink-runtime.version.properties", "project.version");
  }

  static boolean startedByFlink() {
    return calledFrom("org.apache.flink.client.program.PackagedProgram");
  }

  /**
   * Whether this JVM is part of a cluster, which must hear of a failure as an exception and not an
   * exit.
   */
  static boolean ownedByCluster() {
    return (startedByFlink() && !calledFrom("org.apache.flink.client.cli.CliFrontend"))
        || "cluster".equals(System.getProperty("spark.submit.deployMode"));
  }

  /** What this jar was built as or with: {@code version} or {@code beam}. */
  static String built(String key) {
    return requireNonNull(property("io/mainbeam/build.properties", key));
  }

  static String version() {
    return "MainBeam %s (Beam %s, for %s)"
        .formatted(built("version"), built("beam"), SupportedVersions.SUMMARY);
  }

  private static boolean calledFrom(String className) {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(className)));
  }

  private static @Nullable String property(String resource, String key) {
    try (InputStream in = Clusters.class.getResourceAsStream("/" + resource)) {
      Properties properties = new Properties();
      if (in != null) {
        properties.load(in);
      }
      return properties.getProperty(key);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
