package io.mainbeam.exec;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Source;
import io.mainbeam.plan.Stage;
import io.mainbeam.plan.Tuning;
import io.mainbeam.value.BlockCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a job's stages one after another on this JVM's threads, with no engine to start. */
public final class InProcess implements Host, AutoCloseable {
  private static final long MAX_CHANNEL_BYTES = Runtime.getRuntime().maxMemory() / 16;
  private static final long MAX_TOTAL_CHANNEL_BYTES = 3 * MAX_CHANNEL_BYTES;
  private static final int SPLITS_FOR_A_THREAD = 4;
  private static final int MAX_COMMIT_TASK_ATTEMPTS = 3;

  /** The operators of a stage call each other, and a stage may have thousands. */
  private static final long STACK_BYTES = 16 << 20;

  /** What was sent to one channel, by key. */
  private record Mail(PacketBuffer buffer, NavigableMap<Integer, List<Supplier<Packet>>> byKey) {}

  private final Plan plan;
  private final Job job;
  private final ToIntFunction<Stage> threads;
  private final Map<Channel, Mail> mail = new ConcurrentHashMap<>();

  /** What the distributed stages sent to the commit task. Each attempt at it reads all of this. */
  private final Map<Channel, Mail> commitTaskInputs = new HashMap<>();

  private final Map<String, Long> counters = new ConcurrentHashMap<>();
  private final AtomicLong freeChannelBytes = new AtomicLong(MAX_TOTAL_CHANNEL_BYTES);
  private volatile boolean isCancelled;
  private volatile List<Thread> helpers = List.of();

  /** A stage that is given one thread meets its elements in their order. */
  public InProcess(Plan plan, Job job, ToIntFunction<Stage> threads) {
    this.plan = plan;
    this.job = job;
    this.threads = threads;
  }

  public void run() {
    try {
      CommitTask.Stages stages = CommitTask.Stages.of(plan);
      stages.distributed().forEach(this::runStage);
      commit(stages.inCommitTask());
    } finally {
      close();
    }
  }

  /** Runs only the commit task, on the packets that were given to {@link #send}. */
  public void runCommitTask() {
    // An earlier attempt's broadcasts may hold keys that it generated and rolled back.
    Broadcasts.evictAll(job);
    commit(CommitTask.Stages.of(plan).inCommitTask());
  }

  @Override
  public void close() {
    mail.values().forEach(left -> left.buffer().close());
    commitTaskInputs.values().forEach(input -> input.buffer().close());
  }

  private void commit(List<Stage> stages) {
    commitTaskInputs.putAll(mail);
    mail.clear();
    Map<String, Long> initialCounters = counters();
    for (int attempt = 1; ; attempt++) {
      commitTaskInputs.forEach((channel, input) ->
          input
              .byKey()
              .forEach(
                  (key, packets) -> mailOf(channel).byKey().put(key, new ArrayList<>(packets))));
      CommitTask task = new CommitTask();
      try (task) {
        stages.forEach(this::runStage);
        Publisher.of(plan, job).publish(broadcast(Channel.PUBLISH));
        return;
      } catch (MainBeamException e) {
        if (!task.isRetryable() || isCancelled || attempt == MAX_COMMIT_TASK_ATTEMPTS) {
          throw e;
        }
      }
      mail.values().forEach(left -> left.buffer().close());
      mail.clear();
      counters.clear();
      counters.putAll(initialCounters);
      Broadcasts.evictAll(job);
    }
  }

  private void runStage(Stage stage) {
    Channel input = stage.input();
    if (input != null) {
      share(stage, deliveries(stage, input));
      requireNonNull(mail.remove(input)).buffer().close();
    } else if (stage.head().isDelegated()) {
      Iterable<Packet> packets = broadcast(Channel.connector(stage.head()));
      share(
          stage,
          List.of(runner ->
              packets.forEach(packet -> runner.receive(BlockCodec.decode(packet.bytes())))));
    } else {
      share(stage, reads((PlanNode.Read) stage.head(), threads.applyAsInt(stage)));
    }
  }

  /**
   * Makes the run fail at its next block, unless it is publishing already. Any thread may call it.
   */
  public void cancel() {
    isCancelled = true;
    helpers.forEach(Thread::interrupt);
  }

  /** What the stages have counted so far. */
  public Map<String, Long> counters() {
    return new TreeMap<>(counters);
  }

  @Override
  public void send(Channel channel, int key, Packet packet) {
    Mail box = mailOf(channel);
    Supplier<Packet> parked = box.buffer().hold(packet);
    synchronized (box.byKey()) {
      box.byKey().computeIfAbsent(key, absent -> new ArrayList<>()).add(parked);
    }
  }

  @Override
  public Iterable<Packet> broadcast(Channel channel) {
    return fetch(mailOf(channel).byKey().getOrDefault(0, List.of()));
  }

  @Override
  public void count(String counter, long amount) {

    counters.merge(counter, amount, Long::sum);
  }

  @Override
  public boolean mayRecompute() {
    return false;
  }

  private Mail mailOf(Channel channel) {
    return mail.computeIfAbsent(
        channel,
        absent -> new Mail(new PacketBuffer(MAX_CHANNEL_BYTES, freeChannelBytes), new TreeMap<>()));
  }

  private List<Consumer<StageRunner>> reads(PlanNode.Read read, int threadCount) {
    Tuning tuning = job.tuning();
    long even = read.source().sizeInBytes(tuning) / ((long) threadCount * SPLITS_FOR_A_THREAD) + 1;
    List<Source.Split> splits =
        read.source()
            .split(Math.min(tuning.splitBytes(), Math.max(tuning.leastSplitBytes(), even)));
    return IntStream.range(0, splits.size())
        .<Consumer<StageRunner>>mapToObj(
            number -> runner -> runner.read(number, splits.get(number)))
        .toList();
  }

  private List<Consumer<StageRunner>> deliveries(Stage stage, Channel input) {
    List<Consumer<StageRunner>> work = new ArrayList<>();
    mailOf(input)
        .byKey()
        .forEach((key, packets) -> {
          if (stage.readsSegments()) {
            packets.forEach(packet -> work.add(runner -> runner.resume(key, packet.get())));
          } else {
            work.add(runner -> runner.reduce(key, fetch(packets)));
          }
        });
    return work;
  }

  private static Iterable<Packet> fetch(List<Supplier<Packet>> packets) {
    return Iterables.transform(packets, Supplier::get);
  }

  /** Of several failures it reports the earliest element's, such as a file's first bad line. */
  private void share(Stage stage, List<Consumer<StageRunner>> work) {
    AtomicInteger next = new AtomicInteger();
    NavigableMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();
    Runnable task =
        () -> {
          int element = 0;
          try {
            StageRunner runner = new StageRunner(stage, job, this);
            while (failures.isEmpty() && (element = next.getAndIncrement()) < work.size()) {
              work.get(element).accept(runner);
            }
            runner.finish();
          } catch (RuntimeException | Error e) {
            failures.put(element, e);
          }
        };
    helpers =
        Stream.generate(() -> new Thread(null, task, "mainbeam-stage", STACK_BYTES))
            .limit(Math.max(1, Math.min(threads.applyAsInt(stage), work.size())))
            .toList();
    helpers.forEach(Thread::start);
    helpers.forEach(Uninterruptibles::joinUninterruptibly);
    if (isCancelled) {
      throw StageRunner.interrupted();
    }
    if (!failures.isEmpty()) {
      Throwables.throwIfUnchecked(failures.firstEntry().getValue());
    }
  }
}
