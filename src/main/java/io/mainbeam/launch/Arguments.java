package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.BAD_ARGUMENT;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Tuning;
import io.mainbeam.transform.Distribution;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

/** The command line, as picocli fills it in. */
@Command(
    name = "mainbeam",
    sortOptions = false,
    customSynopsis = {
      "java -jar mainbeam.jar PIPELINE METADATA RUN_CONFIG [ENV_FILE] [options]",
      "       spark-submit --class MainBeam mainbeam.jar ...",
      "       flink run --class MainBeam mainbeam.jar ..."
    },
    description = {
      "",
      "Runs an Apache Hop pipeline on Spark, Flink or Dataflow, or in this process.",
      "",
      "  PIPELINE     a .hpl file",
      "  METADATA     Hop's JSON export, or a project's metadata folder",
      "  RUN_CONFIG   the name of a pipeline run configuration in METADATA",
      "  ENV_FILE     a Hop environment file",
      ""
    },
    footer = {"", "Any other --name=value goes to Beam, over the run configuration."})
final class Arguments {
  private static final int USUAL_PREVIEW_ROWS = 20;
  private static final int MOST_PREVIEW_ROWS = 100_000;

  @Parameters(hidden = true)
  List<String> positional = new ArrayList<>();

  @Option(names = "-p", paramLabel = "NAME=VALUE", description = "Set a variable or parameter.")
  Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--check",
      description = "List every problem; run nothing. PIPELINE may be a folder.")
  boolean check;

  @Option(
      names = "--explain",
      arity = "0..1",
      paramLabel = "mermaid",
      preprocessor = OnlyAttachedValue.class,
      description = "Print the plan and its reasons; run nothing.")
  @Nullable String explain;

  @Option(
      names = "--preview",
      paramLabel = "TRANSFORM",
      description = "Show a transform's first rows; write nothing.")
  @Nullable String preview;

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "How many rows to preview; 20 by default.")
  @Nullable Integer rows;

  @Option(names = "--test", description = "Run the Hop unit tests. PIPELINE may be a folder.")
  boolean test;

  @Option(names = "--only", paramLabel = "NAME", description = "Run just this unit test.")
  @Nullable String only;

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Write the tests' results as JUnit XML.")
  @Nullable String junit;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write an HTML page about the run.")
  @Nullable String report;

  @Option(
      names = "--distribute",
      paramLabel = "deal|copy",
      description = "Deal rows out to several hops in turn, or copy them to all.")
  Distribution distribution = Distribution.UNSTATED;

  @Option(
      names = "--allow-empty-input",
      description = "Let an absent optional input empty an existing output.")
  boolean allowsEmptyInput;

  @Option(names = "--verbose", description = "Show the engine's log, and stack traces.")
  boolean verbose;

  @Option(names = "--list-transforms", description = "Print the supported transforms' type ids.")
  boolean listTransforms;

  @Option(names = "--version", description = "Print the version.")
  boolean version;

  @Option(
      names = {"-h", "--help"},
      description = "Print this text.")
  boolean help;

  @Option(
      names = "--HopPipelinePath",
      paramLabel = "PIPELINE",
      description = "Hop's names for the four arguments.")
  @Nullable String pipeline;

  @Option(names = "--HopMetadataPath", paramLabel = "METADATA")
  @Nullable String metadata;

  @Option(names = "--HopRunConfigurationName", paramLabel = "RUN_CONFIG")
  @Nullable String runConfiguration;

  @Option(names = "--HopConfigFile", paramLabel = "ENV_FILE")
  @Nullable String environmentFile;

  @Unmatched List<String> others = new ArrayList<>();

  /** Keeps a bare option from taking the next argument as its value. */
  static final class OnlyAttachedValue implements CommandLine.IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // The stack is picocli's.
    public boolean preprocess(
        Stack<String> rest,
        CommandLine.Model.CommandSpec command,
        CommandLine.Model.ArgSpec option,
        Map<String, Object> info) {
      if (!"=".equals(info.get("separator"))) {
        rest.push("text");
      }
      return false;
    }
  }

  int rows() {
    return requireNonNullElse(rows, USUAL_PREVIEW_ROWS);
  }

  Request toRequest() {
    refuseClashes();
    Map<String, String> beamOptions = beamOptions();
    Iterator<String> rest = positional.iterator();
    String pipelinePath = required(pipeline, rest, "PIPELINE");
    String metadataPath = required(metadata, rest, "METADATA");
    if (metadataPath.endsWith(".hpl")) {
      throw misuse("METADATA is a pipeline: " + MainBeamException.quote(metadataPath));
    }
    String configurationName = required(runConfiguration, rest, "RUN_CONFIG");
    String environmentPath =
        environmentFile == null && rest.hasNext() ? rest.next() : environmentFile;
    if (rest.hasNext()) {
      throw misuse("there is one argument too many: " + MainBeamException.quote(rest.next()));
    }
    return new Request(
        pipelinePath,
        metadataPath,
        configurationName,
        "".equals(environmentPath) ? null : environmentPath,
        variables,
        beamOptions,
        // Hop runs unit tests on its local engine.
        test && distribution == Distribution.UNSTATED ? Distribution.DEAL : distribution,
        allowsEmptyInput,
        Tuning.DEFAULT);
  }

  static MainBeamException misuse(String problem) {
    return new MainBeamException(BAD_ARGUMENT, problem)
        .withFix("give PIPELINE METADATA RUN_CONFIG [ENV_FILE] [options]; see --help");
  }

  private void refuseClashes() {
    if (Stream.of(check, explain != null, preview != null, test, report != null)
            .filter(given -> given)
            .count()
        > 1) {
      throw misuse("give only one of --check, --explain, --preview, --test and --report");
    }
    if (!test && (only != null || junit != null)) {
      throw misuse("--only and --junit go with --test");
    }
    if ((preview == null && rows != null) || rows() < 1 || rows() > MOST_PREVIEW_ROWS) {
      throw misuse("--rows goes with --preview, and takes a number from 1 to " + MOST_PREVIEW_ROWS);
    }
    if (explain != null && !explain.matches("text|mermaid")) {
      throw misuse("--explain takes mermaid or nothing, not " + MainBeamException.quote(explain));
    }
  }

  private Map<String, String> beamOptions() {
    Map<String, String> options = new LinkedHashMap<>();
    for (String argument : others) {
      String[] parts = argument.split("=", 2);
      if (!parts[0].matches("--\\w+")) {
        throw misuse("there is no option " + MainBeamException.quote(parts[0]));
      }
      // Beam reads an option that is given twice as a list.
      options.merge(
          parts[0].substring(2),
          parts.length == 1 ? "true" : parts[1],
          (first, second) -> first + "," + second);
    }
    return options;
  }

  private static String required(@Nullable String named, Iterator<String> rest, String role) {
    if (named == null && !rest.hasNext()) {
      throw misuse(role + " is missing");
    }
    return named == null ? rest.next() : named;
  }
}
