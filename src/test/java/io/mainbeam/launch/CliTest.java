package io.mainbeam.launch;

import static io.mainbeam.launch.Terminal.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ObjectArrays;
import io.mainbeam.inspect.RunSummary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CliTest {
  @TempDir Path folder;

  private String write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @Test
  void runsTheExampleAndCountsItsRows() throws IOException {
    String table =
        run(
            true,
            Example.PIPELINE,
            Example.METADATA,
            "Local",
            Example.ENVIRONMENT,
            "-p",
            "OUTPUT_FOLDER=" + folder);
    Example.assertWritten(folder, Example.AT_LEAST_2);
    assertThat(table.replaceAll(" +", " "))
        .contains(
            "Sailings 200 200 0",
            "Late only 200 105 0",
            "Name the route 109 105 0",
            "Per route 105 4 0",
            "Write delays 4 4 0");
  }

  @Test
  void takesHopsNamedArgumentsAndBeamOptions() throws IOException {
    run(
        true,
        "--HopPipelinePath=" + Path.of(Example.PIPELINE).toUri(),
        "--HopMetadataPath=" + Example.METADATA,
        "--HopRunConfigurationName=Direct",
        "--HopConfigFile=" + Example.ENVIRONMENT,
        "--targetParallelism=3",
        "-p",
        "OUTPUT_FOLDER=" + folder.toUri(),
        "-p",
        "LEAST_MINUTES=10");
    Example.assertWritten(folder, Example.AT_LEAST_10);
  }

  @Test
  void aJavaProgramCanEmbedIt() throws IOException {
    RunSummary summary =
        Launcher.of(Example.PIPELINE, Example.METADATA, "Local")
            .withEnvironmentFile(Example.ENVIRONMENT)
            .withVariable("OUTPUT_FOLDER", folder.toString())
            .withVariable("LEAST_MINUTES", "10")
            .withBeamOption("targetParallelism", "1")
            .run();
    Example.assertWritten(folder, Example.AT_LEAST_10);
    assertThat(summary.transforms())
        .anyMatch(rows -> rows.name().equals("Late only") && rows.in() == 200 && rows.out() == 23);
  }

  @Test
  void variablesComeFromTheStrongestSourceAndMetadataFromAFolder() throws IOException {
    JsonNode export = new ObjectMapper().readTree(new File(Example.METADATA));
    for (JsonNode definition : export.get("file-definition")) {
      write(
          "metadata/file-definition/" + definition.get("name").asText() + ".json",
          "\uFEFF" + definition);
    }
    write(
        "metadata/pipeline-run-configuration/Mine.json",
        """
        {"name": "Mine", "engineRunConfiguration": {"Local": {}}, "configurationVariables": [
          {"name": "OUTPUT_FOLDER", "value": "${mb.root}/${mb.a}/${mb.b}/${mb.c}/${mb.d}"}, {"name": "mb.c", "value": "run"}, {"name": "mb.d", "value": "run"}]}\
        """);
    String environment =
        write(
            "env.json",
            """
            {"config": {"variables": [{"name": "INPUT_FOLDER", "value": "examples/data"}, {"name": "mb.b", "value": "env"}, {"name": "mb.c", "value": "env"}]}}\
            """);
    List.of("mb.a", "mb.b").forEach(name -> System.setProperty(name, "jvm"));
    String[] arguments = {
      Example.PIPELINE,
      folder + "/metadata",
      "Mine",
      environment,
      "-p",
      "mb.d=cli",
      "-p",
      "mb.root=" + folder
    };
    run(true, arguments);
    assertThat(folder.resolve("jvm/env/run/cli")).isNotEmptyDirectory();
    assertThat(run(true, ObjectArrays.concat(arguments, "--explain")))
        .contains(
            "${OUTPUT_FOLDER}/delays",
            "mb.a comes from a JVM property",
            "mb.b comes from the environment file",
            "mb.c comes from the run configuration",
            "mb.d comes from -p",
            "LEAST_MINUTES comes from the parameter's default");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          P M Locl E                        | has no pipeline run configuration called "Locl" | "Direct", "Flink", "Local", "Spark"
          P M Spark E                       | Spark did not start this program                | spark-submit from Spark 3.5
          P M Flink E                       | Flink did not start this program                | flink run from Flink 1.
          P M Local                         | "Sailings" (BeamInput)                          | "Routes" (BeamInput)
          P M Local                         | nothing sets the variable INPUT_FOLDER          | ferry-delays.hpl:
          P M Local none.json               | FILE_NOT_FOUND                                  | none.json
          P M Local M                       | has no "variables"                              | fix:
          M P Local                         | METADATA is a pipeline                          | --help
          M M Local                         | is not well-formed XML                          | give a .hpl file
          P pom.xml Local                         | is not valid JSON                               | line 1
          P M                               | RUN_CONFIG is missing                           | --help
          P M Local E more                  | one argument too many                           | "more"
          P M Local E --targetParalelism=2  | there is no option 'targetParalelism'           | targetParallelism
          P M Local E --explain --preview=x | give only one of                                | --help
          P M Local E -x                    | there is no option "-x"                         | --help
          P M Local E -p LEAST_MINUTES=few  | "Late only"                                     | "few"
          """)
  void saysWhatIsWrong(String commandLine, String first, String second) {
    Map<String, String> files =
        Map.of("P", Example.PIPELINE, "M", Example.METADATA, "E", Example.ENVIRONMENT);
    String[] arguments =
        Stream.of(commandLine.split(" ", -1))
            .map(word -> files.getOrDefault(word, word))
            .toArray(String[]::new);
    assertThat(run(false, arguments)).contains(first, second).doesNotContain("\tat ");
  }

  @Test
  void refusesADoctypeWithoutReadingItsEntities() throws IOException {
    String secret = write("secret.txt", "hunter2");
    String pipeline =
        write(
            "p.hpl",
            "<!DOCTYPE pipeline [<!ENTITY x SYSTEM \"file://"
                + secret
                + "\">]><pipeline><info><name>&x;</name></info></pipeline>");
    assertThat(run(false, pipeline, Example.METADATA, "Local"))
        .contains("DOCTYPE")
        .doesNotContain("hunter2");
  }

  @Test
  void describesItself() {
    assertThat(run(true, "--version")).matches("MainBeam \\d.*Beam 2\\.\\d+.*\\R");
    assertThat(run(true, "--help")).contains("PIPELINE METADATA RUN_CONFIG", "--explain");
    assertThat(run(true, "--list-transforms").lines())
        .contains("BeamInput", "Calculator", "Dummy", "MergeJoin")
        .isSorted();
  }
}
