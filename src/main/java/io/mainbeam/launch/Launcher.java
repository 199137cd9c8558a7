package io.mainbeam.launch;

import io.mainbeam.error.Secrets;
import io.mainbeam.inspect.Explain;
import io.mainbeam.inspect.RunSummary;
import io.mainbeam.plan.Tuning;
import io.mainbeam.transform.Distribution;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a Hop pipeline from a Java program. A launcher is immutable; each {@code with} method gives
 * a new one.
 *
 * <pre>{@code
 * RunSummary summary =
 *     Launcher.of("orders.hpl", "hop-metadata.json", "Local").withVariable("DAY", "monday").run();
 * }</pre>
 */
public final class Launcher {
  private final Request request;
  private final Consumer<String> progress;

  Launcher(Request request, Consumer<String> progress) {
    this.request = request;
    this.progress = progress;
  }

  /** {@code metadata} is Hop's JSON export, or a project's {@code metadata} folder. */
  public static Launcher of(String pipeline, String metadata, String runConfiguration) {
    return new Launcher(
        new Request(
            pipeline,
            metadata,
            runConfiguration,
            null,
            Map.of(),
            Map.of(),
            Distribution.UNSTATED,
            false,
            Tuning.DEFAULT),
        line -> {});
  }

  public Launcher withEnvironmentFile(String path) {
    return with(path, request.variables(), request.beamOptions());
  }

  /** Sets a variable or parameter over all other sources. */
  public Launcher withVariable(String name, String value) {
    return with(
        request.environmentFile(), plus(request.variables(), name, value), request.beamOptions());
  }

  /** Sets one of Beam's options, named without dashes, over the run configuration. */
  public Launcher withBeamOption(String name, String value) {
    return with(
        request.environmentFile(), request.variables(), plus(request.beamOptions(), name, value));
  }

  /** Says what distributing rows to several hops means, as {@code --distribute} does. */
  public Launcher withDistribution(Distribution distribution) {
    return with(distribution, request.allowsEmptyInput());
  }

  /**
   * Lets an absent optional input empty an existing output, as {@code --allow-empty-input} does.
   */
  public Launcher withEmptyInputAllowed() {
    return with(request.distribution(), true);
  }

  /** Gives the listener a line of text every ten seconds of a run, on another thread. */
  public Launcher withProgress(Consumer<String> listener) {
    return new Launcher(request, listener);
  }

  /**
   * The plan, the reason for each decision, and where each variable came from. It runs nothing.
   *
   * @throws MainBeamException for anything wrong with the job
   */
  public String explain() {
    return callInWorkspace(workspace -> {
      PlannedJob job = workspace.plan();
      return Explain.text(job.plan(), job.variables());
    });
  }

  /**
   * Runs the pipeline to its end.
   *
   * @throws MainBeamException if it cannot start or if it fails
   */
  public RunSummary run() {
    long start = System.nanoTime();
    return callInWorkspace(workspace -> workspace.run(workspace.plan(), start));
  }

  private <T> T callInWorkspace(Function<Workspace, T> command) {
    return Secrets.runInScope(() -> {
      try (Workspace workspace =
          new Workspace(request, line -> progress.accept(Secrets.redact(line)))) {
        return command.apply(workspace);
      }
    });
  }

  private Launcher with(Distribution distribution, boolean allowsEmptyInput) {
    return new Launcher(
        new Request(
            request.pipeline(),
            request.metadata(),
            request.runConfiguration(),
            request.environmentFile(),
            request.variables(),
            request.beamOptions(),
            distribution,
            allowsEmptyInput,
            request.tuning()),
        progress);
  }

  private Launcher with(
      @Nullable String environmentFile,
      Map<String, String> variables,
      Map<String, String> beamOptions) {
    return new Launcher(
        new Request(
            request.pipeline(),
            request.metadata(),
            request.runConfiguration(),
            environmentFile,
            variables,
            beamOptions,
            request.distribution(),
            request.allowsEmptyInput(),
            request.tuning()),
        progress);
  }

  private static Map<String, String> plus(Map<String, String> map, String key, String value) {
    Map<String, String> copy = new LinkedHashMap<>(map);
    copy.put(key, value);
    return copy;
  }
}
