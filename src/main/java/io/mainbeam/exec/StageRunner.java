package io.mainbeam.exec;

import static io.mainbeam.error.ErrorCode.JOB_FAILED;

import com.google.common.collect.Lists;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Column;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Source;
import io.mainbeam.plan.Stage;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One attempt, on one thread, at some of a stage's work. */
public final class StageRunner {
  private final Stage stage;
  private final Job job;
  private final Host host;
  private final MemoryBudget budget;

  private final Map<Integer, Outlet> outlets = new HashMap<>();
  private final List<Operator> operators = new ArrayList<>();
  private final Operator head;
  private final Stopwatch stopwatch = new Stopwatch();
  private @Nullable BucketSort sorter;

  /** Counts a node's rows, and gives them to all that read them. */
  private static final class Outlet implements Operator {
    private final List<Operator> readers = new ArrayList<>();
    private long rows;

    @Override
    public void accept(Block block) {
      if (Thread.currentThread().isInterrupted()) {
        throw interrupted();
      }
      if (block.size() > 0) {
        rows += block.size();
        for (Operator reader : readers) {
          reader.accept(block);
        }
      }
    }
  }

  public StageRunner(Stage stage, Job job, Host host) {
    this.stage = stage;
    this.job = job;
    this.host = host;
    budget = new MemoryBudget(job.tuning(), stage);
    if (stage.dealsRanges()) {
      head = Ranges.dealer((PlanNode.Sort) stage.head(), job, budget, host);
      operators.add(head);
    } else {
      head = outletOf(stage.head());
    }
  }

  /** Runs a stage that starts with a read. */
  public void read(int number, Source.Split split) {
    startElement(number);
    PlanNode.Read read = (PlanNode.Read) stage.head();
    step(() ->
        split.read(
            Column.places(read.outputs(), read.available()),
            job.tuning().blockRows(),
            new Source.Receiver() {
              @Override
              public void accept(Block block) {
                head.accept(block);
              }

              @Override
              public void note(String what, long count) {
                host.count(Counters.notesOf(read.id()) + what, count);
              }
            }));
    host.count(Counters.bytesOf(read.id()), split.sizeInBytes());
  }

  /** Runs a stage whose read is delegated. The block has all the source's columns. */
  public void receive(Block block) {
    PlanNode.Read read = (PlanNode.Read) stage.head();
    step(() -> head.accept(block.project(Column.places(read.outputs(), read.available()))));
  }

  /** Runs a stage that starts when a stream's window closes. */
  public void reduceWindow(long start, long end, Iterable<WindowPacket> packets) {
    reduce(0, WindowShuffle.arrive(stage.head(), start, end, packets));
  }

  /** Runs a stage that starts with a shuffle. The packets are read once. */
  public void reduce(int bucket, Iterable<Packet> packets) {
    startElement(bucket);
    step(() -> {
      if (stage.head() instanceof PlanNode.Aggregate aggregate) {
        BucketGrouping.run(aggregate, bucket, packets, budget, head);
      } else if (stage.head() instanceof PlanNode.Gather gather) {
        Operator out = RowOperators.narrow(gather.carried(), gather.outputs(), head);
        packets.forEach(packet -> out.accept(BlockCodec.decode(packet.bytes())));
      } else if (stage.head() instanceof PlanNode.Sort sort) {
        sorter = sorter == null ? new BucketSort(sort, budget, head) : sorter;
        sorter.run(packets);
      } else {
        BucketJoin.run((PlanNode.Join) stage.head(), packets, budget, head);
      }
    });
  }

  /** Runs a stage that starts with a segment, which an element of the stage before has made. */
  public void resume(int element, Packet packet) {
    if (packet.isSignal()) {
      return;
    }
    Block segment = BlockCodec.decode(packet.bytes());
    if (stage.head() instanceof PlanNode.Window window) {
      step(() -> {
        Carries carries =
            Broadcasts.digest(window, job, host, Carries.class, all -> new Carries(window, all));
        int number = carries.numberOf(element, packet.tag());
        startElement(number);
        head.acceptAll(
            WindowScans.apply(window, segment, scan -> carries.into(number, scan)), job.tuning());
      });
    } else {
      step(() -> head.accept(segment));
    }
  }

  public void finish() {
    // An operator is listed after those below it.
    step(() -> Lists.reverse(operators).forEach(Operator::finish));
    if (stage.endsBranch()) {
      host.send(Channel.PUBLISH, 0, Packet.signal(0));
    }
  }

  static MainBeamException interrupted() {
    return new MainBeamException(JOB_FAILED, "the run was interrupted");
  }

  private void startElement(int number) {
    step(() -> operators.forEach(operator -> operator.startElement(number)));
  }

  private void step(Runnable work) {
    boolean done = false;
    try {
      MemoryBudget.runTask(() -> stopwatch.charge(stopwatch.accountOf(stage.head()), work));
      done = true;
    } catch (MainBeamException e) {
      throw e.at(stage.head().label().place());
    } finally {
      if (!done) {
        operators.forEach(Operator::abort);
      }
    }
    stopwatch.report(host);
    outlets.forEach((node, outlet) -> {
      host.count(Counters.rowsOf(node), outlet.rows);
      outlet.rows = 0;
    });
  }

  private Outlet outletOf(PlanNode node) {
    Outlet outlet = outlets.get(node.id());
    if (outlet == null) {
      outlet = new Outlet();
      outlets.put(node.id(), outlet);
      for (Edge edge : stage.edges()) {
        if (edge.from().id() == node.id()) {
          Operator operator =
              edge.waitsForWindow()
                  ? new WindowTally(edge, host, operatorOn(edge))
                  : operatorOn(edge);
          operators.add(operator);
          Stopwatch.Account account = stopwatch.accountOf(edge.to());
          outlet.readers.add(block -> stopwatch.charge(account, () -> operator.accept(block)));
        }
      }
    }
    return outlet;
  }

  private Operator operatorOn(Edge edge) {
    PlanNode node = edge.to();
    List<Column> layout = edge.from().outputs();
    if (node instanceof PlanNode.Compute compute) {
      return RowOperators.compute(compute, outletOf(node));
    }
    if (node instanceof PlanNode.Filter filter) {
      return RowOperators.filter(filter, outletOf(node));
    }
    if (node instanceof PlanNode.Union union) {
      return RowOperators.narrow(layout, union.sources().get(edge.input()), outletOf(node));
    }
    if (node instanceof PlanNode.Aggregate aggregate) {
      return RowOperators.narrow(
          layout,
          aggregate.read(),
          edge.leavesStage()
              ? new GroupingPass(
                  aggregate,
                  budget::getBufferBytes,
                  budget,
                  shuffle(edge, aggregate.outputs(), aggregate.keys()))
              : new GroupingPass(aggregate, () -> Long.MAX_VALUE, budget, outletOf(node)));
    }
    if (node instanceof PlanNode.Gather gather) {
      return RowOperators.narrow(
          layout, gather.carried(), shuffle(edge, gather.carried(), gather.keys()));
    }
    if (node instanceof PlanNode.Join join) {
      PlanNode.Side side = join.side(edge.input());
      if (join.copiedInput() >= 0) {
        return RowOperators.narrow(
            layout, side.carried(), new ProductShuffle(join, edge.input(), job, host));
      }
      return RowOperators.narrow(
          layout,
          side.carried(),
          edge.leavesStage()
              ? shuffle(edge, side.carried(), side.keys())
              : new BroadcastJoin(join, job, host, outletOf(node)));
    }
    if (node instanceof PlanNode.Sort) {
      return Ranges.entrance(edge, job, budget, host);
    }
    if (node instanceof PlanNode.Window window) {
      return RowOperators.narrow(
          layout,
          window.carried(),
          window.inOnePass()
              ? WindowScans.inOnePass(window, outletOf(node))
              : new Segments(
                  window,
                  Column.types(window.carried()),
                  Carries.summariser(window),
                  // Carries are indexed by segment, so a recomputed task must cut the same ones.
                  host.mayRecompute() ? job.tuning()::memoryBytes : budget::getBufferBytes,
                  host));
    }
    if (node instanceof PlanNode.Expand expand) {
      return new Expansion(expand, job.tuning(), host, outletOf(node)).input();
    }
    if (node instanceof PlanNode.Write write) {
      return RowOperators.narrow(
          layout,
          write.columns(),
          write.isDelegated()
              ? block ->
                  host.send(Channel.connector(write), 0, new Packet(0, BlockCodec.encode(block)))
              : new PartWriter(write, stage.head().id(), job, host));
    }
    return block -> {};
  }

  private Operator shuffle(Edge edge, List<Column> columns, List<Column> keys) {
    return edge.waitsForWindow()
        ? new WindowShuffle(edge, columns, keys.size(), job.tuning(), host)
        : Shuffle.byKeys(edge, columns, keys.size(), job, budget, host);
  }
}
