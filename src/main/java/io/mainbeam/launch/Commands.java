package io.mainbeam.launch;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.inspect.Check;
import io.mainbeam.inspect.Explain;
import io.mainbeam.inspect.Mermaid;
import io.mainbeam.inspect.Outcome;
import io.mainbeam.inspect.Preview;
import io.mainbeam.inspect.Report;
import io.mainbeam.inspect.ReportFile;
import io.mainbeam.inspect.RunSummary;
import io.mainbeam.inspect.UnitTests;
import java.io.PrintStream;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Does what the command line asks of a project. */
final class Commands {
  private Commands() {}

  static Outcome perform(Arguments arguments, PrintStream out, PrintStream err) {
    long start = System.nanoTime();
    Request request = arguments.toRequest();
    try (Workspace workspace = new Workspace(request, err::println)) {
      String path = workspace.pipelinePath();
      if (arguments.check) {
        return Check.of(workspace, path);
      }
      if (arguments.test) {
        return UnitTests.run(workspace, path, arguments.only, arguments.junit, out::println);
      }
      if (arguments.preview != null) {
        return new Outcome(
            Preview.of(workspace, path, arguments.preview, arguments.rows(), request.tuning()),
            null);
      }
      if (arguments.report != null) {
        return runAndReport(workspace, request.runConfiguration(), arguments.report, start);
      }
      PlannedJob job = workspace.plan();
      if (arguments.explain != null) {
        return new Outcome(
            arguments.explain.equals("mermaid")
                ? Mermaid.of(job.plan(), job.variables())
                : Explain.text(job.plan(), job.variables()),
            null);
      }
      return new Outcome(workspace.run(job, start).toString(), null);
    }
  }

  private static Outcome runAndReport(Workspace workspace, String engine, String file, long start) {
    if (!file.matches("(?i).*\\.html?")) {
      throw Arguments.misuse(
          "the name after --report must end in .html, so that it replaces no other file");
    }
    PipelineFile pipeline = PipelineFile.read(workspace.files(), workspace.pipelinePath());
    ReportFile report = new ReportFile(workspace.files(), "--report", file, Report.SIGNATURE);
    report.checkReplaceable();
    Consumer<MainBeamException> reportFailure =
        failure -> report.write(Report.ofFailure(pipeline, engine, failure));
    PlannedJob job = callObserved(workspace::plan, reportFailure);
    report.checkNotReadBy(job.plan());
    // A path that cannot be written should fail now, and not after the rows are published.
    report.write("");
    RunSummary summary = callObserved(() -> workspace.run(job, start), reportFailure);
    report.write(Report.of(pipeline, engine, Explain.text(job.plan(), job.variables()), summary));
    return new Outcome(summary.toString(), null);
  }

  private static <T> T callObserved(Supplier<T> step, Consumer<MainBeamException> failureListener) {
    try {
      return step.get();
    } catch (MainBeamException e) {
      failureListener.accept(e);
      throw e;
    }
  }
}
