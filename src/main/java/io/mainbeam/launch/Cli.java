package io.mainbeam.launch;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.RedactingStream;
import io.mainbeam.error.Secrets;
import io.mainbeam.files.LocalStorage;
import io.mainbeam.inspect.Outcome;
import io.mainbeam.transform.Catalog;
import java.io.PrintStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The program behind the entry classes. */
public final class Cli {
  private static final String LOG_LEVEL = "org.slf4j.simpleLogger.defaultLogLevel";

  private Cli() {}

  /** Returns on success: YARN takes any exit, even with 0, as a failure, and runs the job again. */
  public static void main(String[] arguments) {
    // Under Spark, the start of its context keeps the other core busy.
    if (Clusters.startedByFlink()) {
      BeamOptions.warmUp(Engine.FLINK);
    }
    PrintStream standardError = System.err;
    MainBeamException failure;
    // Libraries and the logger in our own jar write here.
    System.setErr(RedactingStream.wrap(standardError));
    try {
      failure = run(arguments, System.out, standardError);
    } finally {
      System.setErr(standardError);
    }
    if (failure != null) {
      if (Clusters.ownedByCluster()) {
        throw failure;
      }
      System.exit(1);
    }
  }

  /** Returns the failure, if any, after printing it. */
  static @Nullable MainBeamException run(String[] commandLine, PrintStream out, PrintStream err) {
    Arguments arguments = new Arguments();
    try {
      return Secrets.<@Nullable MainBeamException>runInScope(() -> {
        execute(commandLine, arguments, out, err);
        return null;
      });
    } catch (MainBeamException e) {
      if (arguments.verbose) {
        Stream.of(e.getSuppressed())
            .filter(cause -> !(cause instanceof MainBeamException))
            .forEach(cause -> cause.printStackTrace(err));
      }
      err.println(e.getMessage());
      return e;
    }
  }

  private static void execute(
      String[] commandLine, Arguments arguments, PrintStream rawOut, PrintStream rawErr) {
    try (PrintStream out = RedactingStream.wrap(rawOut);
        PrintStream err = RedactingStream.wrap(rawErr)) {
      CommandLine parser = parse(commandLine, arguments);
      // This quiets only the logger in our own jar; Spark and Flink bring theirs.
      System.getProperties().putIfAbsent(LOG_LEVEL, arguments.verbose ? "info" : "off");
      if (arguments.help) {
        parser.usage(out, CommandLine.Help.Ansi.OFF);
      } else if (arguments.version) {
        out.println(Clusters.version());
      } else if (arguments.listTransforms) {
        new Catalog().typeIds().forEach(out::println);
      } else {
        Outcome outcome = Commands.perform(arguments, out, err);
        out.print(outcome.text());
        if (outcome.failure() != null) {
          throw outcome.failure();
        }
      }
    }
  }

  private static CommandLine parse(String[] commandLine, Arguments into) {
    for (int place = 0; place < commandLine.length; place++) {
      if (!LocalStorage.canSpell(commandLine[place])) {
        throw LocalStorage.misspelt("argument " + (place + 1));
      }
    }
    try {
      CommandLine parser =
          new CommandLine(into)
              .setExpandAtFiles(false)
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setPosixClusteredShortOptionsAllowed(false);
      parser.parseArgs(commandLine);
      return parser;
    } catch (CommandLine.ParameterException e) {
      throw Arguments.misuse(String.valueOf(e.getMessage()));
    }
  }
}
