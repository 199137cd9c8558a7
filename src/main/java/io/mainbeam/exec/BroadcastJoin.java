package io.mainbeam.exec;

import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockCodec;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins rows to a side that every worker has whole. */
final class BroadcastJoin implements Operator {

  private final PlanNode.Join join;
  private final Job job;
  private final Host host;
  private final Operator next;
  private final Probe.Matches matches;
  private @Nullable Probe probe;

  BroadcastJoin(PlanNode.Join join, Job job, Host host, Operator next) {
    this.join = join;
    this.job = job;
    this.host = host;
    this.next = next;
    boolean keepsUnmatched = join.side(1 - join.broadcastInput()).keepsUnmatched();
    matches = row -> keepsUnmatched;
  }

  @Override
  public void accept(Block block) {
    if (probe == null) {
      JoinTable table = Broadcasts.digest(join, job, host, JoinTable.class, this::load);
      probe = new Probe(join, join.broadcastInput(), table, job.tuning().blockRows(), next);
    }
    probe.join(block, matches);
  }

  private JoinTable load(Stream<byte[]> blocks) {
    JoinTable table = new JoinTable(join.side(join.broadcastInput()));
    blocks.map(BlockCodec::decode).forEach(table::add);
    return table;
  }
}
