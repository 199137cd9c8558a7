package io.mainbeam.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Builds {@code examples/plugin} into a jar of its own, as the manual says to, and runs its
 * pipeline.
 */
class OwnTransformIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"Spark", "Local"})
  void runsBesideOurJar(String engine) throws IOException, InterruptedException {
    String classes = folder.resolve("classes").toString();
    String jar = folder.resolve("plugin.jar").toString();
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "-proc:none",
                    "--release",
                    "17",
                    "-cp",
                    Shell.JAR,
                    "-d",
                    classes,
                    "examples/plugin/InitialsPlugin.java"))
        .isZero();
    assertThat(
            ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "cf",
                    jar,
                    "-C",
                    classes,
                    ".",
                    "-C",
                    "examples/plugin",
                    "META-INF"))
        .isZero();

    (engine.equals("Spark")
            ? Shell.submit(engine, "--jars", jar)
            : Shell.of("java", "-cp", Shell.JAR + File.pathSeparator + jar, "MainBeam"))
        .with(
            "examples/plugin/route-initials.hpl",
            Example.METADATA,
            engine,
            "-p",
            "INPUT_FOLDER=examples/data",
            "-p",
            "OUTPUT_FOLDER=" + folder.resolve("out"))
        .run(true);
    assertThat(folder.resolve("out/initials.csv"))
        .content(UTF_8)
        .contains("Gull Point to Saltmarsh,GPtS\n", "Øyvik to Gull Point,ØtGP\n");
  }
}
