package io.mainbeam.plan.rule;

import io.mainbeam.plan.Plan;
import io.mainbeam.plan.Tuning;

/** The rules, in the order that they run. */
public final class Rules {
  private Rules() {}

  public static Plan apply(Plan plan, Tuning tuning) {
    // A stream cannot run without them.
    if (!tuning.appliesRules() && !plan.isUnbounded()) {
      return plan;
    }
    Plan filtered = PushFilters.apply(PruneColumns.apply(plan, false));
    Plan joined = BroadcastJoins.apply(PruneColumns.apply(filtered, false), tuning);
    // A sort that is dropped no longer needs its rank, and a sample needs nothing else.
    return PruneColumns.apply(SampleAhead.apply(RemoveSorts.apply(joined), tuning), true);
  }
}
