package io.mainbeam.plan;

import io.mainbeam.expr.Column;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Guesses, from the sources' sizes, how much data a node gives. No filter is assumed to drop a row.
 */
public final class Sizes {
  private static final int BYTES_IN_A_MADE_VALUE = 16;

  /** With {@code bounded} false, a join below may multiply the rows. */
  public record Size(double rows, double bytes, boolean bounded) {
    Size plus(Size other) {
      return new Size(rows + other.rows, bytes + other.bytes, bounded && other.bounded);
    }
  }

  private record Question(int node, Set<Column> columns) {}

  private final Map<Question, Size> answers = new HashMap<>();

  /** An explicit stack of the unanswered questions, as a plan may be thousands of nodes deep. */
  private final Deque<Pending> pending = new ArrayDeque<>();

  private record Pending(PlanNode node, Question question) {}

  public Size of(PlanNode node, Collection<Column> columns) {
    lookUpSize(node, columns);
    while (!pending.isEmpty()) {
      int depth = pending.size();
      Pending top = pending.element();
      Size size = estimate(top.node(), top.question().columns());
      if (pending.size() == depth) {
        answers.put(pending.pop().question(), size);
      }
    }
    return lookUpSize(node, columns);
  }

  /** The cached size. On a miss it pushes the question, and the caller's result is discarded. */
  private Size lookUpSize(PlanNode node, Collection<Column> columns) {
    Question question = new Question(node.id(), new HashSet<>(columns));
    Size size = answers.get(question);
    if (size == null) {
      pending.push(new Pending(node, question));
      return new Size(0, 0, true);
    }
    return size;
  }

  /** The memory that a node's inputs would take, if it shuffles them into several buckets. */
  public double shuffled(PlanNode node) {
    if (node instanceof PlanNode.Aggregate aggregate && !aggregate.keys().isEmpty()) {
      return inMemory(aggregate.input(), aggregate.read());
    }
    if (node instanceof PlanNode.Join join && join.broadcastInput() < 0) {
      return inMemory(join.left().input(), join.left().carried())
          + inMemory(join.right().input(), join.right().carried());
    }
    return node instanceof PlanNode.Sort sort ? inMemory(sort.input(), sort.carried()) : 0;
  }

  private double inMemory(PlanNode node, List<Column> columns) {
    Size size = of(node, columns);
    return size.bytes() + size.rows() * columns.size() * Long.BYTES;
  }

  // Without the other side's columns, a chain of joins repeats its questions and hits the cache.
  private Size estimateSide(PlanNode.Side side, Set<Column> columns) {
    return lookUpSize(side.input(), side.carried().stream().filter(columns::contains).toList());
  }

  private Size estimate(PlanNode node, Set<Column> columns) {
    if (node instanceof PlanNode.Read read) {
      int[] places =
          Column.places(
              read.available().stream().filter(columns::contains).toList(), read.available());
      int[] position = {read.available().size() - 1};
      return new Size(
          (double) read.source().estimateBytes(position) / Long.BYTES,
          (double) read.source().estimateBytes(places),
          true);
    }
    if (node instanceof PlanNode.Compute compute) {
      Set<Column> sources = new HashSet<>(columns);
      compute.needed(sources);
      return lookUpSize(compute.input(), sources);
    }
    if (node instanceof PlanNode.Union union) {
      PlanNode.Union narrow = union.keeping(columns);
      return IntStream.range(0, union.inputs().size())
          .mapToObj(input -> lookUpSize(union.inputs().get(input), narrow.sources().get(input)))
          .reduce(new Size(0, 0, true), Size::plus);
    }
    if (node instanceof PlanNode.Aggregate aggregate) {
      return aggregate.keys().isEmpty()
          ? new Size(1, 0, true)
          : lookUpSize(aggregate.input(), aggregate.read());
    }
    if (node instanceof PlanNode.Join join) {
      Size left = estimateSide(join.left(), columns);
      Size right = estimateSide(join.right(), columns);
      double rows = Math.max(left.rows(), right.rows());
      return new Size(
          rows,
          rows
              * (left.bytes() / Math.max(1, left.rows())
                  + right.bytes() / Math.max(1, right.rows())),
          false);
    }
    if (node instanceof PlanNode.Window window) {
      Set<Column> sources = new HashSet<>(columns);
      window.scans().stream()
          .filter(scan -> columns.contains(scan.output()))
          .forEach(scan -> sources.addAll(scan.inputs()));
      return lookUpSize(window.input(), sources);
    }
    if (node instanceof PlanNode.Expand expand) {
      Size input = lookUpSize(expand.input(), columns);
      double growth = expand.expander().growth();
      long made = expand.available().stream().filter(columns::contains).count();
      return new Size(
          input.rows() * growth,
          (input.bytes() + input.rows() * (double) made * BYTES_IN_A_MADE_VALUE) * growth,
          input.bounded() && expand.expander().neverExceedsGrowth());
    }
    if (node instanceof PlanNode.Sort sort) {
      return lookUpSize(sort.input(), sort.carried().stream().filter(columns::contains).toList());
    }
    return lookUpSize(node.inputs().get(0), columns);
  }
}
