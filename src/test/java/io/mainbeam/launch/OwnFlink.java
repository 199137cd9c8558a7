package io.mainbeam.launch;

import java.io.IOException;
import java.net.URI;
import java.util.stream.Stream;

/** The processes of a Flink that one test starts, on ports above those of the shared one. */
final class OwnFlink {
  private final String bin = Shell.environment("FLINK_HOME") + "/bin/";
  private final int port;
  private final String[] settings;

  OwnFlink(int portOffset, String... more) {
    port = URI.create("http://" + Shell.environment("FLINK_MASTER")).getPort() + portOffset;
    settings =
        Stream.concat(
                Stream.of("rest.port=" + port, "jobmanager.rpc.port=" + (port + 1)),
                Stream.of(more))
            // The job manager's script takes anything but a bare -D for a host's name.
            .flatMap(setting -> Stream.of("-D", setting))
            .toArray(String[]::new);
  }

  static String parseJobId(String clientOutput) {
    return clientOutput.replaceFirst("(?s).*JobID (\\w+).*", "$1");
  }

  static void cancelOnSharedCluster(String clientOutput) throws IOException, InterruptedException {
    Shell.of(Shell.environment("FLINK_HOME") + "/bin/flink", "cancel", parseJobId(clientOutput))
        .run(true);
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  Shell manager() {
    return daemon("jobmanager.sh");
  }

  Shell application() {
    return daemon("standalone-job.sh");
  }

  Shell worker() {
    return daemon("taskmanager.sh");
  }

  Shell client(String action, String... arguments) {
    return Shell.of(bin + "flink", action, "-m", address()).with(arguments);
  }

  /** Starts the cluster and runs a job to its success, with a new worker whenever one has died. */
  void runReplacingWorkers(Shell job) throws Exception {
    try (Shell.Running manager = manager().start()) {
      Shell.until("Flink is up", () -> manager.output().contains("Starting the slot manager"));
      try (Shell.Running run = job.start()) {
        while (run.process().isAlive()) {
          try (Shell.Running worker = worker().start()) {
            Shell.until(
                "the worker or the job ends",
                () -> !worker.process().isAlive() || !run.process().isAlive());
          }
        }
        run.await(true);
      }
    }
  }

  private Shell daemon(String script) {
    return Shell.of(bin + script, "start-foreground").with(settings);
  }
}
