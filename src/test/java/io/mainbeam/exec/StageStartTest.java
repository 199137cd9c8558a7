package io.mainbeam.exec;

import static io.mainbeam.value.ValueType.BOOLEAN;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mainbeam.error.Place;
import io.mainbeam.expr.Column;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Source;
import io.mainbeam.plan.Tuning;
import java.util.List;
import org.junit.jupiter.api.Test;

class StageStartTest {
  private record EmptySource() implements Source {
    @Override
    public String describe() {
      return "no rows";
    }

    @Override
    public List<String> files() {
      return List.of();
    }

    @Override
    public long estimateBytes(int[] columns) {
      return 0;
    }

    @Override
    public List<Split> split(long bytes) {
      return List.of();
    }
  }

  @Test
  void failsTheRunIfAStageCannotBeCompiled() {
    Place place = new Place("a.hpl", 1, "filter", "FilterRows");
    PlanNode read = new PlanNode.Read(new Label(1, place), new EmptySource(), List.of(), List.of());
    PlanNode filter =
        new PlanNode.Filter(
            new Label(2, place), read, new Column(3, "unknown", BOOLEAN), List.of());
    Plan plan = new Plan(List.of(new PlanNode.Discard(new Label(4, place), filter)), List.of());
    assertThatThrownBy(new InProcess(plan, Job.of(plan, Tuning.DEFAULT), stage -> 1)::run)
        .hasMessageContaining("unknown#3");
  }
}
