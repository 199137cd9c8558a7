package io.mainbeam.plan;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Reducer;
import io.mainbeam.expr.Running;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a plan. Nodes share inputs, so a plan is a graph: tell nodes apart by identity or by
 * label, never with {@code equals}.
 */
public sealed interface PlanNode extends Serializable {
  Label label();

  default int id() {
    return label().id();
  }

  List<PlanNode> inputs();

  List<Column> outputs();

  PlanNode withInputs(List<PlanNode> inputs);

  /** Whether its rows never end. */
  default boolean isUnbounded() {
    return new Plan(List.of(this), List.of()).isUnbounded();
  }

  /** Whether one of Beam's connectors does its work. */
  default boolean isDelegated() {
    return (this instanceof Read read && read.source() instanceof Source.Delegated)
        || (this instanceof Write write && write.sink() instanceof Sink.Delegated);
  }

  /** The keys that it brings rows together by, if they end with a window's start and end. */
  default List<Column> windowKeys() {
    List<Column> keys =
        this instanceof Aggregate aggregate
            ? aggregate.keys()
            : this instanceof Join join
                ? join.left().keys()
                : this instanceof Gather gather ? gather.keys() : List.of();
    return keys.stream().anyMatch(Clock::holds) ? keys : List.of();
  }

  /** Reads a source. {@code available} has all its columns, and {@code outputs} those in use. */
  record Read(Label label, Source source, List<Column> available, List<Column> outputs)
      implements PlanNode {
    @Override
    public List<PlanNode> inputs() {
      return List.of();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
      return this;
    }
  }

  /** A node with one input. */
  sealed interface Unary extends PlanNode {
    PlanNode input();

    @Override
    default List<PlanNode> inputs() {
      return List.of(input());
    }
  }

  record Assignment(Column column, Expression value) implements Serializable {}

  /** Adds columns; each assignment sees those before it. */
  record Compute(Label label, PlanNode input, List<Assignment> assignments) implements Unary {
    /**
     * The assignments that the wanted columns depend on. It turns the set into what they need of
     * the input.
     */
    public List<Assignment> needed(Set<Column> wanted) {
      Deque<Assignment> needed = new ArrayDeque<>();
      for (int index = assignments.size() - 1; index >= 0; index--) {
        if (wanted.remove(assignments.get(index).column())) {
          needed.push(assignments.get(index));
          assignments.get(index).value().collectColumns(wanted);
        }
      }
      return List.copyOf(needed);
    }

    @Override
    public List<Column> outputs() {
      return Stream.concat(input.outputs().stream(), assignments.stream().map(Assignment::column))
          .toList();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
      return new Compute(label, inputs.get(0), assignments);
    }
  }

  /** Keeps the rows for which a condition is true. */
  record Filter(Label label, PlanNode input, Expression condition, List<Column> outputs)
      implements Unary {
    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
      return new Filter(label, inputs.get(0), condition, outputs);
    }
  }

  /**
   * All rows of all inputs; {@code sources} lists, for each input, the columns that become the
   * outputs.
   */
  record Union(Label label, List<PlanNode> inputs, List<List<Column>> sources, List<Column> outputs)
      implements PlanNode {
    public Union keeping(Set<Column> wanted) {
      UnaryOperator<List<Column>> narrow =
          columns ->
              IntStream.range(0, outputs.size())
                  .filter(index -> wanted.contains(outputs.get(index)))
                  .mapToObj(columns::get)
                  .toList();
      return new Union(label, inputs, sources.stream().map(narrow).toList(), narrow.apply(outputs));
    }

    @Override
    public PlanNode withInputs(List<PlanNode> newInputs) {
      return new Union(label, newInputs, sources, outputs);
    }
  }

  /** A reducer's outputs have the types of its inputs. */
  record Reduction(Reducer reducer, List<Column> inputs, List<Column> outputs)
      implements Serializable {}

  /**
   * One row for each distinct key: the keys, then the reductions' outputs. With {@code
   * rowWhenEmpty}, an empty input gives one row of nulls.
   */
  record Aggregate(
      Label label,
      PlanNode input,
      List<Column> keys,
      List<Reduction> reductions,
      boolean rowWhenEmpty)
      implements Unary {
    /** Whether its transform has gathered the rows of each group already. */
    public boolean isGathered() {
      Set<Integer> seen = new HashSet<>();
      Deque<PlanNode> pending = new ArrayDeque<>(inputs());
      while (!pending.isEmpty()) {
        PlanNode node = pending.pop();
        if (node.label().place().equals(label.place()) && seen.add(node.id())) {
          if (node instanceof Gather) {
            return true;
          }
          pending.addAll(node.inputs());
        }
      }
      return false;
    }

    /** What it reads of each row, laid out like its outputs. */
    public List<Column> read() {
      return Stream.concat(
              keys.stream(), reductions.stream().flatMap(reduction -> reduction.inputs().stream()))
          .toList();
    }

    @Override
    public List<Column> outputs() {
      return Stream.concat(
              keys.stream(), reductions.stream().flatMap(reduction -> reduction.outputs().stream()))
          .toList();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
      return new Aggregate(label, inputs.get(0), keys, reductions, rowWhenEmpty);
    }
  }

  /**
   * One side of a join. With {@code keepsUnmatched}, its rows without a partner come out beside
   * nulls.
   *
   * @param turn if given, on both sides of a full join: a rank in whose order a key's rows pair
   *     off, first with first
   */
  record Side(
      PlanNode input,
      List<Column> keys,
      List<Column> outputs,
      boolean keepsUnmatched,
      @Nullable Column turn)
      implements Serializable {
    public Side(PlanNode input, List<Column> keys, List<Column> outputs, boolean keepsUnmatched) {
      this(input, keys, outputs, keepsUnmatched, null);
    }

    public Side withInput(PlanNode newInput) {
      return new Side(newInput, keys, outputs, keepsUnmatched, turn);
    }

    public Side withKeys(List<Column> newKeys) {
      return new Side(input, newKeys, outputs, keepsUnmatched, turn);
    }

    public Side withOutputs(List<Column> newOutputs) {
      return new Side(input, keys, newOutputs, keepsUnmatched, turn);
    }

    public Side withTurn(@Nullable Column rank) {
      return new Side(input, keys, outputs, keepsUnmatched, rank);
    }

    /** What the join needs of each row: the keys, then the others. */
    public List<Column> carried() {
      Stream<Column> others =
          Stream.concat(
              outputs.stream(), Stream.ofNullable(turn).filter(rank -> !outputs.contains(rank)));
      return Stream.concat(keys.stream(), others.filter(column -> !keys.contains(column))).toList();
    }
  }

  /**
   * Pairs rows with equal keys, of equal types; null matches null. The sides' outputs are distinct
   * columns.
   */
  record Join(Label label, Side left, Side right, Strategy strategy) implements PlanNode {
    public enum Strategy {
      SHUFFLE,
      BROADCAST_LEFT,
      BROADCAST_RIGHT,
      /** A shuffle without keys: every bucket gets the whole left side, and a part of the right. */
      COPY_LEFT,
      COPY_RIGHT
    }

    public Join(Label label, Side left, Side right) {
      this(label, left, right, Strategy.SHUFFLE);
    }

    public Side side(int input) {
      return input == 0 ? left : right;
    }

    public boolean pairsOff() {
      return left.turn() != null;
    }

    /** The input that is copied to every bucket of the shuffle, or -1. */
    public int copiedInput() {
      return strategy == Strategy.COPY_LEFT ? 0 : strategy == Strategy.COPY_RIGHT ? 1 : -1;
    }

    /** The input that is sent whole to every worker, or -1. */
    public int broadcastInput() {
      return switch (strategy) {
        case SHUFFLE, COPY_LEFT, COPY_RIGHT -> -1;
        case BROADCAST_LEFT -> 0;
        case BROADCAST_RIGHT -> 1;
      };
    }

    @Override
    public List<PlanNode> inputs() {
      return List.of(left.input(), right.input());
    }

    @Override
    public List<Column> outputs() {
      return Stream.concat(left.outputs().stream(), right.outputs().stream()).toList();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
      return new Join(
          label, left.withInput(inputs.get(0)), right.withInput(inputs.get(1)), strategy);
    }
  }

  /**
   * The same rows, in the order of a rank: within each element, and from one element to the next.
   *
   * @param weight an Integer to spread the rows by, in place of their own size
   * @param lanes if given, the order holds only within each lane, which is one element
   * @param sample if given, the ranges come from it, and not from the rows themselves
   */
  record Sort(
      Label label,
      PlanNode input,
      Column rank,
      @Nullable Column weight,
      @Nullable Lanes lanes,
      List<Column> outputs,
      @Nullable Sample sample)
      implements PlanNode {
    public Sort(
        Label label,
        PlanNode input,
        Column rank,
        @Nullable Column weight,
        @Nullable Lanes lanes,
        List<Column> outputs) {
      this(label, input, rank, weight, lanes, outputs, null);
    }

    @Override
    public List<PlanNode> inputs() {
      return sample == null ? List.of(input) : List.of(input, sample.input());
    }

    /** The columns that decide where a row goes, with the rank first. */
    public List<Column> deciding() {
      return Stream.of(rank, weight, lanes == null ? null : lanes.number())
          .filter(Objects::nonNull)
          .distinct()
          .toList();
    }

    /** What it needs of each row. */
    public List<Column> carried() {
      return Stream.concat(deciding().stream(), outputs.stream()).distinct().toList();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
      return new Sort(
          label,
          inputs.get(0),
          rank,
          weight,
          lanes,
          outputs,
          sample == null ? null : new Sample(inputs.get(1), sample.bytesForARow()));
    }
  }

  /** Some of a sort's rows, made again. Each stands for that many bytes of them all. */
  record Sample(PlanNode input, long bytesForARow) implements Serializable {}

  /** Parts rows by an Integer from 0 up to {@code count}. */
  record Lanes(Column number, int count) implements Serializable {}

  /** With {@code backward}, the function meets each run's rows from last to first. */
  record Scan(Running function, List<Column> inputs, Column output, boolean backward)
      implements Serializable {}

  /**
   * Adds values that depend on a row's neighbours in its run of equal keys. The input is in order.
   *
   * @param inOnePass whether one thread meets all the rows, so that forward scans need not wait
   */
  record Window(
      Label label,
      PlanNode input,
      List<Column> keys,
      List<Scan> scans,
      List<Column> passed,
      boolean inOnePass)
      implements Unary {

    /** What it needs of each row. */
    public List<Column> carried() {
      return Stream.of(
              keys.stream(),
              scans.stream().flatMap(scan -> scan.inputs().stream()),
              passed.stream())
          .flatMap(columns -> columns)
          .distinct()
          .toList();
    }

    @Override
    public List<Column> outputs() {
      return Stream.concat(passed.stream(), scans.stream().map(Scan::output)).toList();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
      return new Window(label, inputs.get(0), keys, scans, passed, inOnePass);
    }
  }

  /**
   * Turns each row into any number of rows. {@code available} has all the columns that the expander
   * makes, and {@code produced} those in use.
   *
   * @param problem if given, a row that fails comes out once more, with its problem there
   */
  record Expand(
      Label label,
      PlanNode input,
      Expander expander,
      List<Column> arguments,
      List<Column> passed,
      List<Column> available,
      List<Column> produced,
      Column ordinal,
      @Nullable Column problem)
      implements Unary {

    public Expand keeping(List<Column> keptPassed, List<Column> keptProduced) {
      return new Expand(
          label, input, expander, arguments, keptPassed, available, keptProduced, ordinal, problem);
    }

    @Override
    public List<Column> outputs() {
      return Stream.of(
              passed, produced, problem == null ? List.of(ordinal) : List.of(ordinal, problem))
          .flatMap(List::stream)
          .toList();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
      return new Expand(
          label, inputs.get(0), expander, arguments, passed, available, produced, ordinal, problem);
    }
  }

  /**
   * A stream's rows once their window has closed, with those of equal keys in one element.
   *
   * @param isForWriting whether each row must come out once, even in a window that accumulates
   */
  record Gather(
      Label label, PlanNode input, List<Column> keys, List<Column> outputs, boolean isForWriting)
      implements Unary {
    /** What it needs of each row, with the keys first. */
    public List<Column> carried() {
      return Stream.concat(keys.stream(), outputs.stream()).distinct().toList();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
      return new Gather(label, inputs.get(0), keys, outputs, isForWriting);
    }
  }

  /** Gives some columns to a sink. With {@code ordered}, its parts keep the input's order. */
  record Write(Label label, PlanNode input, List<Column> columns, Sink sink, boolean ordered)
      implements Unary {
    @Override
    public List<Column> outputs() {
      return List.of();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
      return new Write(label, inputs.get(0), columns, sink, ordered);
    }
  }

  /** Ends a branch whose rows go nowhere, but are still counted. */
  record Discard(Label label, PlanNode input) implements Unary {
    @Override
    public List<Column> outputs() {
      return List.of();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
      return new Discard(label, inputs.get(0));
    }
  }
}
