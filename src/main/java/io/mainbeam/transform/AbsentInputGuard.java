package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.FILE_NOT_FOUND;
import static io.mainbeam.value.ValueType.INTEGER;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Place;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Literal;
import io.mainbeam.plan.CommitContext;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * A sink that writes nothing, and fails the commit if absent inputs would empty an output. It runs
 * in the job because a detached job commits without the driver. Its one column holds the id of the
 * node that each row came from.
 */
record AbsentInputGuard(List<Output> outputs) implements Sink {
  private static final String ID_SEPARATOR = ",";

  /** An output whose existing rows the run would replace. */
  record Output(Place place, String target, Absence absence) implements Serializable {
    void check(IntPredicate hasRows) {
      List<String> absentInputs = absence.findAbsentInputs(hasRows);
      if (!absentInputs.isEmpty()) {
        throw new MainBeamException(
                FILE_NOT_FOUND,
                "it would replace the rows of %s, but its input is absent: %s"
                    .formatted(target, String.join("; ", absentInputs)))
            .withFix(
                "correct the input, or give --allow-empty-input if the output is meant to become"
                    + " empty")
            .at(place);
      }
    }
  }

  /** Plans the guard, with a branch from each of the observed nodes. */
  PlanNode.Write plan(Collection<PlanNode> observedNodes, int lastNodeId) {
    int nodeId = lastNodeId;
    // The binder counts its columns' ids up from 1.
    int columnId = 0;
    List<PlanNode> branches = new ArrayList<>();
    List<List<Column>> sources = new ArrayList<>();
    for (PlanNode node : observedNodes) {
      Column id = new Column(--columnId, "node", INTEGER);
      branches.add(
          new PlanNode.Compute(
              new Label(++nodeId, node.label().place()),
              node,
              List.of(new PlanNode.Assignment(id, Literal.of(node.id())))));
      sources.add(List.of(id));
    }
    Place place = outputs.get(0).place();
    List<Column> ids = List.of(new Column(--columnId, "node", INTEGER));
    PlanNode union = new PlanNode.Union(new Label(++nodeId, place), branches, sources, ids);
    return new PlanNode.Write(new Label(++nodeId, place), union, ids, this, false);
  }

  @Override
  public String target() {
    return "the check for absent inputs";
  }

  @Override
  public Sink.Writer open(String runId) {
    Set<Long> nodeIds = new HashSet<>();
    return new Sink.Writer() {
      @Override
      public void write(Block block) {
        // A union passes each block on whole, so its rows all come from one node.
        nodeIds.add(block.columns()[0].getLong(0));
      }

      @Override
      public String finish() {
        return Joiner.on(ID_SEPARATOR).join(nodeIds);
      }
    };
  }

  @Override
  public void prepare(List<String> parts, CommitContext context) {
    Set<Integer> nodesWithRows =
        parts.stream()
            .flatMap(Splitter.on(ID_SEPARATOR)::splitToStream)
            .map(Integer::valueOf)
            .collect(toSet());
    outputs.forEach(output -> output.check(nodesWithRows::contains));
  }
}
