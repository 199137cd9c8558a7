package io.mainbeam.connector.jdbc;

import static java.util.Objects.requireNonNull;

import io.mainbeam.plan.Effect;
import io.mainbeam.plan.Source;
import io.mainbeam.value.Block;
import io.mainbeam.value.Vector;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The one row of a run-once script, which holds its counts.
 *
 * @param hasCountFields whether the counts are read, so that the row must wait for the script
 */
record OpeningScript(Database database, RunOnceScript script, boolean hasCountFields)
    implements Source, Source.Split, DatabaseEffect {
  @Override
  public Effect begin(Context context) {
    Database live = database.begin(context);
    return new OpeningScript(
        live,
        requireNonNull(live.run()).scripts().stream()
            .filter(begun -> begun.label().equals(script.label()))
            .findFirst()
            .orElseThrow(),
        hasCountFields);
  }

  @Override
  public boolean needsCommitTask() {
    return database.isLive() && script.isDeferred() && hasCountFields;
  }

  @Override
  public String describe() {
    return "counts of a script that runs first on " + database;
  }

  @Override
  public List<String> files() {
    return List.of();
  }

  @Override
  public long estimateBytes(int[] columns) {
    return (long) columns.length * Long.BYTES;
  }

  @Override
  public List<Split> split(long bytes) {
    return List.of(this);
  }

  @Override
  public long sizeInBytes() {
    return Long.BYTES;
  }

  @Override
  public void read(int[] columns, int blockRows, Receiver receiver) {
    List<Long> counts =
        needsCommitTask()
            ? Transaction.findShared(database).orElseThrow().getScriptCounts(script.label())
            : script.counts();
    receiver.accept(
        new Block(
            IntStream.of(columns)
                .mapToObj(index ->
                    Vector.ofLongs(new long[] {index < counts.size() ? counts.get(index) : 0}))
                .toArray(Vector[]::new),
            1));
  }
}
