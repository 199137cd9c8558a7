package io.mainbeam.beam;

import io.mainbeam.exec.Host;
import io.mainbeam.exec.Job;
import io.mainbeam.exec.StageRunner;
import io.mainbeam.value.Block;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import io.mainbeam.value.VectorBuilder;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;

/**
 * Gathers a connector's elements into blocks: the fields, the time if it is a stream, and the
 * position.
 */
final class ElementFeeder<T> implements Intake.Feeder<T> {
  private static final int COUNTER_BITS = 36;

  private final BeamSource<T> source;
  private final StageRunner runner;
  private final VectorBuilder[] columns;
  private final int blockRows;
  private final List<T> elements = new ArrayList<>();

  /** Stands in where the system has no positions; its random start keeps the workers apart. */
  private long counter = new SecureRandom().nextLong() >>> (COUNTER_BITS + 1) << COUNTER_BITS;

  private ElementFeeder(BeamSource<T> source, List<ValueType> types, StageRunner runner, Job job) {
    this.source = source;
    this.runner = runner;
    blockRows = job.tuning().blockRows();
    columns = types.stream().map(type -> new VectorBuilder(type, 16)).toArray(VectorBuilder[]::new);
  }

  static <T> Intake<T> intake(BeamSource<T> source, List<ValueType> types) {
    return (runner, job) -> new ElementFeeder<>(source, types, runner, job);
  }

  @Override
  public void add(T element, long timestamp, BoundedWindow window) {
    source.decode(element, columns);
    if (source.isUnbounded()) {
      columns[columns.length - 2].addLong(timestamp);
    }
    columns[columns.length - 1].addLong(source.position(element).orElse(counter++));
    elements.add(element);
    if (elements.size() == blockRows || VectorBuilder.areFull(columns)) {
      sendBlock();
    }
  }

  @Override
  public void flush(Host host) {
    sendBlock();
  }

  private void sendBlock() {
    if (!elements.isEmpty()) {
      runner.receive(
          new Block(
              Stream.of(columns).map(VectorBuilder::build).toArray(Vector[]::new),
              elements.size(),
              row -> source.origin(elements.get(row))));
      Stream.of(columns).forEach(VectorBuilder::clear);
      elements.clear();
    }
  }
}
