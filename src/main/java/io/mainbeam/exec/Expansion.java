package io.mainbeam.exec;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Problems;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Expander;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Tuning;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each row to an expander, and passes on what it makes, beside the row's own columns. */
final class Expansion implements Operator, Expander.Output {
  private final PlanNode.Expand expand;
  private final Host host;
  private final Operator next;
  private final int[] argumentPlaces;
  private final int[] passedPlaces;
  private final int[] wanted;
  private final VectorBuilder[] columns;
  private final Problems.Log problems = new Problems.Log();
  private final boolean reportsInputs;
  private final int[] parents;
  private final long[] ordinals;
  private Expander.@Nullable Worker worker;
  private Block passed = new Block(new Vector[0], 0);
  private int parent;
  private long ordinal;
  private int count;
  private boolean isDownstream;

  Expansion(PlanNode.Expand expand, Tuning tuning, Host host, Operator next) {
    this.expand = expand;
    this.host = host;
    this.next = next;
    // A stream replaces no file.
    reportsInputs = expand.expander().reportsInputs() && !expand.isUnbounded();
    argumentPlaces = Column.places(expand.arguments(), expand.input().outputs());
    passedPlaces = Column.places(expand.passed(), expand.input().outputs());
    wanted = Column.places(expand.produced(), expand.available());
    columns =
        expand.available().stream()
            .map(column -> new VectorBuilder(column.type(), 16))
            .toArray(VectorBuilder[]::new);
    parents = new int[tuning.blockRows()];
    ordinals = new long[tuning.blockRows()];
  }

  Operator input() {
    return new Operator() {
      @Override
      public void accept(Block block) {
        expandAll(block);
      }

      @Override
      public void finish() {
        abort();
      }

      @Override
      public void abort() {
        if (worker != null) {
          worker.close();
          worker = null;
        }
      }
    };
  }

  @Override
  public VectorBuilder column(int place) {
    return columns[place];
  }

  @Override
  public void endRow() {
    parents[count] = parent;
    ordinals[count++] = ordinal++;
    if (count == parents.length || VectorBuilder.areFull(columns)) {
      flush();
    }
  }

  @Override
  public void accept(Block rows) {
    flush();
    int[] same = new int[rows.size()];
    Arrays.fill(same, parent);
    long first = ordinal;
    ordinal += rows.size();
    send(rows, same, LongStream.range(first, ordinal).toArray(), rows.origin());
  }

  @Override
  public void note(String what, long amount) {
    host.count(Counters.notesOf(expand.id()) + what, amount);
  }

  @Override
  public void reportInput(String path) {
    if (reportsInputs) {
      host.send(Channel.PUBLISH, 0, Publisher.announceInput(path));
    }
  }

  private void expandAll(Block block) {
    Block arguments = block.project(argumentPlaces);
    passed = block.project(passedPlaces);
    for (parent = 0; parent < block.size(); parent++) {
      ordinal = 0;
      try {
        worker = worker == null ? expand.expander().start(wanted) : worker;
        worker.expand(arguments, parent, this);
      } catch (MainBeamException e) {
        if (isDownstream) {
          throw e;
        }
        if (expand.problem() == null || worker == null) {
          throw RowOperators.blame(e, expand, block, parent);
        }
        reject(e);
      }
    }
    flush();
  }

  private void reject(MainBeamException cause) {
    for (int place : wanted) {
      columns[place].truncate(count);
      columns[place].addNull();
    }
    problems.add(
        count, expand.arguments().stream().map(Column::name).findFirst().orElse(""), cause);
    endRow();
  }

  private void flush() {
    if (count > 0) {
      Vector[] made = new Vector[wanted.length];
      Arrays.setAll(made, i -> columns[wanted[i]].build());
      send(
          new Block(made, count), parents, ordinals, row -> passed.origin().describe(parents[row]));
      Stream.of(columns).forEach(VectorBuilder::clear);
      count = 0;
    }
  }

  private void send(Block made, int[] from, long[] numbers, Block.Origin origin) {
    Vector numbered = Vector.ofLongs(numbers);
    Vector[] own =
        expand.problem() == null
            ? new Vector[] {numbered}
            : new Vector[] {numbered, problems.drain(made.size(), false)};
    Block all = passed.gather(from, made.size()).beside(made).beside(new Block(own, made.size()));
    // The failure of a later transform passes through the expander, but is not its row's.
    isDownstream = true;
    next.acceptSplit(new Block(all.columns(), made.size(), origin));
    isDownstream = false;
  }
}
