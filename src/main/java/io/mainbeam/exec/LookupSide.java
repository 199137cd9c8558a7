package io.mainbeam.exec;

import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.BlockCodec;
import java.util.ArrayList;
import java.util.List;

/**
 * The bounded side of a stream's join. Each worker computes it for itself, so that no checkpoint
 * holds it.
 */
public final class LookupSide {
  private LookupSide() {}

  public static List<Packet> compute(PlanNode.Join join, Job job) {
    PlanNode.Side side = join.side(join.broadcastInput());
    List<Packet> packets = new ArrayList<>();
    Sink collector =
        new LocalSink("a lookup", block -> packets.add(new Packet(0, BlockCodec.encode(block))));
    Plan plan =
        new Plan(
            List.of(
                new PlanNode.Write(join.label(), side.input(), side.carried(), collector, false)),
            List.of());
    new InProcess(plan, Job.of(plan, job.tuning()), stage -> 1).run();
    return packets;
  }
}
