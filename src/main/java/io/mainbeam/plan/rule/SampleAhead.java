package io.mainbeam.plan.rule;

import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.SampledSource;
import io.mainbeam.plan.Sizes;
import io.mainbeam.plan.Source;
import io.mainbeam.plan.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses a sort's ranges from pieces of its source, so that its rows need not be held back until
 * all are sampled.
 */
final class SampleAhead {
  private static final int PIECES_IN_A_SPLIT = 64;
  private static final int MOST_PIECES = 100_000;
  private static final int LEAST_SAMPLED = 128;

  private static final int LEAST_ROWS_IN_A_PIECE = 8;

  /** Opening a piece in a remote store takes several requests, which only a large source repays. */
  private static final int LEAST_REMOTE_PIECES = 32_768;

  private static final int SAMPLED_FOR_A_BUCKET = 8;

  /** Reading more than one part in this many twice would cost more than it saves. */
  private static final int LEAST_PARTS = 8;

  private final Tuning tuning;
  private final Sizes sizes = new Sizes();
  private final List<String> reasons = new ArrayList<>();
  private int lastId;

  private SampleAhead(Plan plan, Tuning tuning) {
    this.tuning = tuning;
    lastId = plan.lastId();
  }

  static Plan apply(Plan plan, Tuning tuning) {
    SampleAhead rule = new SampleAhead(plan, tuning);
    return plan.rewrite(node -> node instanceof PlanNode.Sort sort ? rule.rewrite(sort) : node)
        .explained("SampleAhead", rule.reasons);
  }

  private PlanNode rewrite(PlanNode.Sort sort) {
    PlanNode first = sort.input();
    while (first instanceof PlanNode.Compute || first instanceof PlanNode.Filter) {
      first = first.inputs().get(0);
    }
    if (sort.deciding().size() > 1
        || !(first instanceof PlanNode.Read read)
        || read.isDelegated()
        || read.source() instanceof Effect) {
      return sort;
    }
    long total = read.source().sizeInBytes(tuning);
    long pieceBytes =
        1 + Math.max(tuning.leastSplitBytes() / PIECES_IN_A_SPLIT, total / MOST_PIECES);

    boolean isRemote =
        read.source().files().stream().anyMatch(path -> FileStore.schemeOf(path).isPresent());
    long pieces = total / pieceBytes;
    if (pieces < (isRemote ? LEAST_REMOTE_PIECES : LEAST_SAMPLED * LEAST_PARTS)) {
      return sort;
    }
    double rows = sizes.of(read, List.of()).rows();
    if (rows < (double) pieces * LEAST_ROWS_IN_A_PIECE) {
      return sort;
    }
    List<Source.Split> all = read.source().glimpses(pieceBytes);
    // Pieces would say nothing of a large file that cannot be split.
    if (all.stream().anyMatch(piece -> piece.sizeInBytes() > total / LEAST_SAMPLED)) {
      return sort;
    }
    double bytes = sizes.shuffled(sort);
    int count =
        Math.min(
            all.size() / LEAST_PARTS,
            Math.max(LEAST_SAMPLED, SAMPLED_FOR_A_BUCKET * tuning.bucketsFor(bytes)));
    SampledSource source =
        new SampledSource(
            read.source(),
            IntStream.range(0, count)
                .mapToObj(piece -> all.get((int) ((piece + 0.5) * all.size() / count)))
                .toList());
    double parts = (double) total / (double) Math.max(1, source.sizeInBytes(tuning));
    double rowBytes = bytes / Math.max(1, rows);
    reasons.add(
        "%s takes its ranges from %s pieces of %s".formatted(sort.label(), count, read.label()));
    return new PlanNode.Sort(
        sort.label(),
        sort.input(),
        sort.rank(),
        null,
        null,
        sort.outputs(),
        new PlanNode.Sample(copy(sort.input(), source), (long) Math.ceil(rowBytes * parts)));
  }

  /** The same steps, from the sample. */
  private PlanNode copy(PlanNode node, Source source) {
    Label label = new Label(++lastId, node.label().place());
    if (node instanceof PlanNode.Compute compute) {
      return new PlanNode.Compute(label, copy(compute.input(), source), compute.assignments());
    }
    if (node instanceof PlanNode.Filter filter) {
      return new PlanNode.Filter(
          label, copy(filter.input(), source), filter.condition(), filter.outputs());
    }
    return new PlanNode.Read(label, source, ((PlanNode.Read) node).available(), node.outputs());
  }
}
