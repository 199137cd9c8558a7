package io.mainbeam.exec;

import io.mainbeam.error.Secrets;
import io.mainbeam.files.ProcessIdentity;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sizes;
import io.mainbeam.plan.Tuning;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * What every stage of a run shares.
 *
 * @param bytes about how much each shuffle or sort takes, by the id of its node
 * @param secrets what the workers redact
 */
public record Job(String runId, Tuning tuning, Map<Integer, Double> bytes, Secrets.Snapshot secrets)
    implements Serializable {
  private static final int MOST_SAMPLES = 100_000;
  private static final int SAMPLES_IN_A_SPLIT = 16;

  public static Job of(Plan plan, Tuning tuning) {
    Sizes sizes = new Sizes();
    Map<Integer, Double> bytes = new HashMap<>();
    plan.nodes().forEach(node -> bytes.put(node.id(), sizes.shuffled(node)));
    return new Job(UUID.randomUUID().toString(), tuning, bytes, Secrets.takeSnapshot());
  }

  /** For a job that cannot outlive this process: its id lets later runs prove that it has ended. */
  public Job tieToProcess() {
    return new Job(ProcessIdentity.createId(), tuning, bytes, secrets);
  }

  /** About how many bytes the largest shuffle moves. */
  public double largestShuffle() {
    return bytes.values().stream().max(Comparator.naturalOrder()).orElse(0.0);
  }

  /** A broadcast has one. */
  int bucketsOf(PlanNode node) {
    return tuning.bucketsFor(bytes.getOrDefault(node.id(), 0.0));
  }

  /** The bytes between two samples; their number is bounded, as every worker gets them all. */
  long sampleStepOf(PlanNode.Sort sort) {
    return Math.max(
        tuning.leastSplitBytes() / SAMPLES_IN_A_SPLIT,
        (long) (bytes.getOrDefault(sort.id(), 0.0) / MOST_SAMPLES));
  }
}
