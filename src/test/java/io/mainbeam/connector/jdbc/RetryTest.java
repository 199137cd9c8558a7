package io.mainbeam.connector.jdbc;

import static io.mainbeam.value.ValueType.INTEGER;
import static io.mainbeam.value.ValueType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.mainbeam.beam.BeamFiles;
import io.mainbeam.error.Place;
import io.mainbeam.exec.Effects;
import io.mainbeam.exec.InProcess;
import io.mainbeam.exec.Job;
import io.mainbeam.expr.Column;
import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Expander;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.plan.Source;
import io.mainbeam.plan.Tuning;
import io.mainbeam.plan.Windowing.Kind;
import io.mainbeam.value.Block;
import io.mainbeam.value.Conventions;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Repeats the work of tasks, as an engine does after it has lost one. */
class RetryTest {
  private static final Place PLACE = new Place("test.hpl", 1, "out", "TableOutput");
  private static final TableName TABLE = new TableName("", "t");

  private final Database database =
      new Database(
          "db",
          "test",
          new Login(
              "jdbc:h2:mem:retry" + System.identityHashCode(this) + ";DB_CLOSE_DELAY=-1",
              "",
              Map.of()),
          new Naming(false, false, false, ""),
          List.of(),
          true,
          Conventions.ofThisJvm(name -> null),
          new Database.Limits(2, Duration.ZERO, ""),
          false,
          null);

  @TempDir Path temporaryDirectory;

  @BeforeEach
  void makeTheTable() {
    Connections.tell(database.live(), "set up", link -> link.execute("CREATE TABLE t (id INT)"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void onlyTheAttemptsThatSucceededAreCommittedAndOnlyOnce(boolean canCreateTables) {
    Database account = canCreateTables ? database : createRestrictedAccount();
    Destination destination = new Destination(TABLE, List.of("id"), false, false);
    runWithEffects(
        List.of(new StagedTable(account, new BeamFiles(), destination, List.of(INTEGER))),
        plan -> {
          Sink sink = plan.nodesOf(PlanNode.Write.class).get(0).sink();
          assertThat(((Effect) sink).needsCommitTask()).isEqualTo(!canCreateTables);
          if (canCreateTables) {
            Sink.Writer lostAttempt = sink.open("run");
            lostAttempt.write(block(100));
            lostAttempt.finish();
          }
          for (int attempt = 0; attempt < 2; attempt++) {
            new InProcess(plan, Job.of(plan, Tuning.DEFAULT), stage -> 1).run();
          }
        });

    assertThat(number("SELECT SUM(id) FROM t")).isEqualTo(6);
    assertThat(
            number("SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = 'PUBLIC'"))
        .isOne();
    assertThat(temporaryDirectory).isEmptyDirectory();
  }

  @Test
  void aRetriedCommitTaskDoesNotRepeatCommittedChanges() {
    runWithEffects(
        createChange(Change.Kind.TRANSACTIONAL),
        plan -> {
          new InProcess(plan, Job.of(plan, Tuning.DEFAULT), stage -> 1).run();
          assertThatThrownBy(new InProcess(plan, Job.of(plan, Tuning.DEFAULT), stage -> 1)::run)
              .hasMessageContaining("an earlier attempt of this task committed the changes");
        });

    assertThat(number("SELECT SUM(id) FROM t")).isEqualTo(6);
  }

  @Test
  void aBlockIsAppliedOnceAndARetryGetsItsOutcomes() {
    runWithEffects(
        createChange(Change.Kind.INCREMENTAL),
        plan -> {
          ChangeRows change = (ChangeRows) plan.nodesOf(PlanNode.Expand.class).get(0).expander();
          assertThat(apply(change, block(5, 6))).containsExactly(1L, 2L);
          assertThat(apply(change, block(5, 6), block(7))).containsExactly(1L, 2L, 3L);
          assertThatThrownBy(() -> apply(change, block(6, 5)))
              .hasMessageContaining("a retried task got other rows");
        });

    assertThat(number("SELECT SUM(id) FROM t")).isEqualTo(18);
  }

  @Test
  void theNextRunDropsTheTablesOfAnEndedLauncherAndNoOthers() {
    WorkTables abandoned = WorkTables.tryCreate(database.live(), TABLE);
    WorkTables running = WorkTables.tryCreate(database.live(), TABLE);
    WorkTables detached = WorkTables.tryCreate(database.live(), TABLE);
    WorkClaims.hold(abandoned);
    WorkClaims.hold(running);
    WorkClaims.release(abandoned, false);
    WorkTables.tryCreate(database.live(), TABLE).end();
    List<String> left =
        Connections.ask(
            database,
            "list",
            link -> TableName.matching("MAINBEAM%", link.connection().getMetaData()));
    running.end();
    assertThat(left)
        .map(name -> name.toLowerCase(Locale.ROOT))
        .containsExactlyInAnyOrder(running.prefix() + "ledger", detached.prefix() + "ledger");
  }

  @Test
  void threadsShareABoundedPool() {
    Set<Link> links = ConcurrentHashMap.newKeySet();
    try (Connections first = new Connections(database)) {
      first.perform("work", links::add);
      List<Thread> threads =
          Stream.generate(() ->
                  new Thread(() -> {
                    try (Connections connections = new Connections(database)) {
                      IntStream.range(0, 200)
                          .forEach(turn -> connections.perform("work", links::add));
                    }
                  }))
              .limit(8)
              .toList();
      threads.forEach(Thread::start);
      threads.forEach(Uninterruptibles::joinUninterruptibly);
    }
    assertThat(links).hasSizeBetween(1, 2).allMatch(Link::isLost);
  }

  private Database createRestrictedAccount() {
    Connections.tell(
        database.live(),
        "set up",
        link ->
            link.execute("CREATE USER narrow PASSWORD 'p'; GRANT SELECT, INSERT ON t TO narrow"));
    String url = database.login().url().replace(";DB_CLOSE_DELAY=-1", "");
    return new Database(
        "db",
        "test",
        new Login(url, "", Map.of("user", "narrow", "password", "p")),
        database.naming(),
        List.of(),
        true,
        database.conventions(),
        database.limits(),
        false,
        null);
  }

  private List<Object> createChange(Change.Kind kind) {
    Change change = new CountingInsert(kind);
    Label label = new Label(9, PLACE);
    return List.of(
        new ChangeRows(database, label, change, List.of(INTEGER), false),
        new CommitSink(database, new BeamFiles(), label, change));
  }

  /** Begins a plan that gives the ids 1, 2 and 3 to an optional expander and then to a sink. */
  private void runWithEffects(List<Object> effects, Consumer<Plan> job) {
    Column id = new Column(1, "id", INTEGER);
    Column lane = new Column(2, "lane", INTEGER);
    List<Column> columns = List.of(id, lane);
    PlanNode node = new PlanNode.Read(new Label(3, PLACE), new ThreeRows(), columns, columns);
    if (effects.get(0) instanceof Expander expander) {
      List<Column> produced =
          List.of(new Column(4, "count", INTEGER), new Column(5, "error", STRING));
      node =
          new PlanNode.Expand(
              new Label(6, PLACE),
              node,
              expander,
              columns,
              columns,
              produced,
              produced,
              new Column(7, "ordinal", INTEGER),
              null);
    }
    PlanNode write =
        new PlanNode.Write(
            new Label(8, PLACE), node, List.of(id), (Sink) effects.get(effects.size() - 1), false);
    Effects.around(
        new Plan(List.of(write), List.of()),
        true,
        Map.of("tempLocation", temporaryDirectory.toString()),
        begun -> {
          job.accept(begun);
          return Optional.of(begun);
        });
  }

  private record ThreeRows() implements Source, Source.Split {
    @Override
    public String describe() {
      return "three rows";
    }

    @Override
    public List<String> files() {
      return List.of();
    }

    @Override
    public long estimateBytes(int[] columns) {
      return 1;
    }

    @Override
    public List<Split> split(long bytes) {
      return List.of(this);
    }

    @Override
    public long sizeInBytes() {
      return 1;
    }

    @Override
    public void read(int[] columns, int blockRows, Receiver receiver) {
      receiver.accept(block(1, 2, 3).beside(block(0, 0, 0)));
    }
  }

  private record CountingInsert(Kind kind) implements Change {
    @Override
    public TableName table() {
      return TABLE;
    }

    @Override
    public List<ValueType> outputs() {
      return List.of(INTEGER);
    }

    @Override
    public void verify(Link link) throws SQLException {
      link.table(TABLE);
    }

    @Override
    public Object[] apply(Link link, List<Parameter> row) throws SQLException {
      link.table(TABLE).insert(Map.of("id", row.get(0)), null);
      return new Object[] {link.number("SELECT COUNT(*) FROM t")};
    }
  }

  private static List<Long> apply(ChangeRows change, Block... blocks) {
    VectorBuilder counts = new VectorBuilder(INTEGER, 4);
    Expander.Output out =
        new Expander.Output() {
          @Override
          public VectorBuilder column(int place) {
            return counts;
          }

          @Override
          public void endRow() {}

          @Override
          public void accept(Block rows) {
            throw new AssertionError();
          }

          @Override
          public void note(String what, long count) {
            throw new AssertionError(what);
          }
        };
    Expander.Worker worker = change.start(new int[] {0});
    try {
      for (Block block : blocks) {
        Block inLane = block.beside(block(new long[block.size()]));
        IntStream.range(0, block.size()).forEach(row -> worker.expand(inLane, row, out));
      }
    } finally {
      worker.close();
    }
    return IntStream.range(0, counts.size()).mapToObj(counts.build()::getLong).toList();
  }

  private static Block block(long... values) {
    return new Block(new Vector[] {Vector.ofLongs(values)}, values.length);
  }

  private long number(String sql) {
    return Connections.ask(database, "count", link -> link.number(sql));
  }
}
