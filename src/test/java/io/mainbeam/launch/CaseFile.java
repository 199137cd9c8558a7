package io.mainbeam.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.mainbeam.plan.Tuning;
import io.mainbeam.transform.Distribution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lays a {@code .case} file out as a project on disk. The format is in {@code cases/README.md}. */
public final class CaseFile {
  private static final ObjectMapper JSON = new ObjectMapper();

  final Map<String, List<String>> expected = new LinkedHashMap<>();
  final List<String> errors = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  final Map<String, String> variables = new LinkedHashMap<>();
  String plan;
  final Set<String> ordered = new HashSet<>();
  final Map<String, String> expectedFiles = new LinkedHashMap<>();
  private Distribution distribution = Distribution.COPY;
  private final StringBuilder errorHops = new StringBuilder();

  private final Path folder;
  private final ArrayNode definitions = JSON.createArrayNode();
  private final StringBuilder transforms = new StringBuilder();
  private final List<String> names = new ArrayList<>();
  private List<String> hops;

  public CaseFile(String text, Path folder) throws IOException {
    this.folder = folder;
    variables.put("DIR", folder.toString());
    variables.put("OUT", out().toString());
    definitions.addObject().put("name", "output").put("separator", ";").put("enclosure", "\"");
    String[] sections = text.split("(?m)^--- ", -1);
    for (int i = 1; i < sections.length; i++) {
      String[] section = sections[i].split("\n", 2);
      String[] header = section[0].strip().split(" ", 2);
      add(header[0], header.length > 1 ? header[1] : "", section.length > 1 ? section[1] : "");
    }
    write(
        "pipeline.hpl",
        "<pipeline>\n<info><name>case</name></info>\n"
            + transforms
            + "<order>"
            + hopsXml()
            + "</order><transform_error_handling>"
            + errorHops
            + "</transform_error_handling></pipeline>");
    write(
        "metadata.json",
        """
        {"file-definition": %s, "pipeline-run-configuration": [{"name": "Local", "engineRunConfiguration": {"Local": {}}},
          {"name": "Direct", "engineRunConfiguration": {"BeamDirectPipelineEngine": {}}},
         {"name": "Spark", "engineRunConfiguration": {"BeamSparkPipelineEngine": {}}},
         {"name": "Flink", "engineRunConfiguration": {"BeamFlinkPipelineEngine": {"flinkParallelism": "2"}}}]}
        """
            .formatted(definitions));
  }

  Path out() {
    return folder.resolve("out");
  }

  /** The paths of the pipeline and of its metadata. */
  public List<String> files() {
    return List.of(
        folder.resolve("pipeline.hpl").toString(), folder.resolve("metadata.json").toString());
  }

  Request request(String runConfiguration, Tuning tuning) {
    return new Request(
        files().get(0),
        files().get(1),
        runConfiguration,
        null,
        variables,
        Map.of(),
        distribution,
        false,
        tuning);
  }

  public Launcher launcher(String runConfiguration) {
    return new Launcher(request(runConfiguration, Tuning.DEFAULT), line -> {});
  }

  /** The job as the arguments of {@link Cli}. */
  String[] toArguments(String runConfiguration, String... options) {
    List<String> arguments = new ArrayList<>(files());
    arguments.add(runConfiguration);
    variables.forEach((name, value) -> arguments.addAll(List.of("-p", name + "=" + value)));
    arguments.addAll(List.of(options));
    return arguments.toArray(String[]::new);
  }

  /** The job as a command, for the shaded jar. */
  Shell submit(String engine, String... engineOptions) {
    return on(Shell.submit(engine, engineOptions), engine);
  }

  /** Adds the job's arguments to a command. */
  Shell on(Shell command, String engine) {
    Request request = request(engine, Tuning.DEFAULT);
    command.with(request.pipeline(), request.metadata(), engine);
    variables.forEach((variable, value) -> command.with("-p", variable + "=" + value));
    return command;
  }

  void assertExpected(String label) throws IOException {
    for (Map.Entry<String, List<String>> output : expected.entrySet()) {
      assertThat(written(output.getKey()))
          .as(output.getKey() + " of " + label)
          .containsExactlyInAnyOrderElementsOf(output.getValue());
      if (ordered.contains(output.getKey())) {
        assertThat(written(output.getKey())).as("order of " + label).isEqualTo(output.getValue());
      }
    }
    expectedFiles.forEach(
        (name, text) -> assertThat(out().resolve(name)).as(label).content(UTF_8).isEqualTo(text));
  }

  /** The lines that an {@code expect} section's output wrote. */
  List<String> written(String name) throws IOException {
    List<String> lines = new ArrayList<>();
    List<Path> shards =
        published().stream()
            .filter(file ->
                file.getFileName().toString().matches(Pattern.quote(name) + "-\\d+-of-\\d+\\.txt"))
            .toList();
    assertThat(shards).as("shards of " + name).isNotEmpty();
    for (Path shard : shards) {
      lines.addAll(Files.readString(shard).lines().toList());
    }
    return lines;
  }

  List<Path> published() throws IOException {
    try (Stream<Path> files = Files.list(Files.createDirectories(out()))) {
      return files.filter(file -> !file.getFileName().toString().startsWith(".")).sorted().toList();
    }
  }

  private void add(String kind, String argument, String body) throws IOException {
    String[] parts = argument.split(": ", 2);
    switch (kind) {
      case "read" -> {
        String[] nameAndPath = parts[0].split(" ", 2);
        String name = nameAndPath[0];
        ArrayNode fields =
            definitions
                .addObject()
                .put("name", name)
                .put("separator", ";")
                .put("enclosure", "\"")
                .putArray("fieldDefinitions");
        for (String field : parts[1].split(", ", -1)) {
          String[] words = field.split(" ", 3);
          fields
              .addObject()
              .put("name", words[0])
              .put("hopType", words[1])
              .put("formatMask", words.length > 2 ? words[2] : "")
              .put("length", -1)
              .put("precision", -1);
        }
        write(name + ".txt", unescape(body));
        addTransform(
            name,
            "BeamInput",
            "<input_location>%s</input_location><file_description_name>%s</file_description_name>"
                .formatted(
                    nameAndPath.length > 1 ? nameAndPath[1] : "${DIR}/" + name + ".txt", name));
      }
      case "transform" -> addTransform(parts[0], parts[1], body);
      case "expect" -> {
        expected.put(argument, unescape(body).lines().toList());
        addTransform(
            argument,
            "BeamOutput",
            "<output_location>${OUT}</output_location><file_prefix>%s</file_prefix><file_suffix>.txt</file_suffix><file_description_name>output</file_description_name>"
                .formatted(argument));
      }
      case "stream" -> {
        write(parts[0] + ".txt", body);
        addTransform(parts[0], "ScriptedStream", "<file>${DIR}/%s.txt</file>".formatted(parts[0]));
      }
      case "expect-stream" -> {
        expected.put(argument, body.lines().toList());
        addTransform(
            argument, "StreamLog", "<file>${OUT}/%s-0-of-1.txt</file>".formatted(argument));
      }
      case "expect-in-order" -> {
        ordered.add(argument);

        add("expect", argument, body);
      }
      case "expect-file" -> expectedFiles.put(argument, unescape(body));
      case "expect-file-without-line-end" ->
          expectedFiles.put(argument, unescape(body.stripTrailing()));
      case "error-hop" -> {
        String[] ends = argument.split(" -> ", 2);
        errorHops.append(
            "<error><source_transform>%s</source_transform><target_transform>%s</target_transform>%s</error>"
                .formatted(ends[0], ends[1], body));
      }
      case "distribute" -> distribution = Distribution.valueOf(argument.toUpperCase(Locale.ROOT));
      case "hops" -> hops = body.lines().toList();
      case "file" -> write(argument, unescape(body));
      case "definitions" -> definitions.addAll((ArrayNode) JSON.readTree(body));
      case "variables" ->
          body.lines()
              .map(line -> line.split("=", 2))
              .forEach(pair -> variables.put(pair[0], pair[1]));
      case "error" -> errors.addAll(body.lines().toList());
      case "plan" -> plan = body;
      case "notes" -> notes.addAll(body.lines().toList());
      default -> throw new IllegalArgumentException("unknown section " + kind);
    }
  }

  private void addTransform(String name, String type, String settings) {
    names.add(name);
    transforms.append(
        "<transform><name>%s</name><type>%s</type>%s</transform>\n"
            .formatted(name, type, settings));
  }

  private String hopsXml() {
    StringBuilder xml = new StringBuilder();
    for (String line : hops == null ? List.of(String.join(" -> ", names)) : hops) {
      String[] stops = line.split(" -[>x] ", -1);
      Matcher arrows = Pattern.compile(" -([>x]) ").matcher(line);
      for (int i = 1; arrows.find(); i++) {
        xml.append(
            "<hop><from>%s</from><to>%s</to><enabled>%s</enabled></hop>"
                .formatted(stops[i - 1], stops[i], arrows.group(1).equals(">") ? "Y" : "N"));
      }
    }
    return xml.toString();
  }

  private void write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static String unescape(String text) {
    return text.replace('␊', '\n').replace('␍', '\r').replace('␉', '\t');
  }
}
