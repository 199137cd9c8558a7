package io.mainbeam.exec;

import io.mainbeam.error.Place;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.Sink;
import java.util.List;
import java.util.Set;

/** Runs the commit of one sink, as the last step of a job does. */
public final class Commits {
  private static final Label LABEL = new Label(1, new Place("test.hpl", 1, "output", "Output"));

  private Commits() {}

  public static void commit(Sink sink, String runId, List<String> parts) {
    new CommitCoordinator(runId, Set.of())
        .run(List.of(new Publisher.Target(LABEL, sink)), label -> parts);
  }
}
