package io.mainbeam.beam;

import com.google.common.collect.Iterables;
import io.mainbeam.exec.Host;
import io.mainbeam.exec.Job;
import io.mainbeam.exec.Packet;
import io.mainbeam.exec.StageRunner;
import io.mainbeam.exec.WindowPacket;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.Source;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.values.KV;

/** Gives a stage one kind of Beam element. */
interface Intake<T> extends Serializable {
  Feeder<T> open(StageRunner runner, Job job);

  /** Works on one thread. */
  interface Feeder<T> {
    void add(T element, long timestamp, BoundedWindow window);

    /** Gives the stage what it still holds. */
    default void flush(Host host) {}
  }

  /** The channels that the feeder itself sends to. */
  default List<Channel> getExits() {
    return List.of();
  }

  /** Whether an earlier run has written the results of this window. */
  default boolean isWritten(BoundedWindow window) {
    return false;
  }

  /**
   * Whether the stage must send on all that it holds after each element, while that element's
   * window is current.
   */
  default boolean endsWithEachElement() {
    return false;
  }

  static Intake<KV<Integer, Source.Split>> ofSplits() {
    return (runner, job) ->
        (split, timestamp, window) -> runner.read(split.getKey(), split.getValue());
  }

  static Intake<KV<Integer, Packet>> ofSegments() {
    return (runner, job) ->
        (segment, timestamp, window) ->
            Parking.fetch(job.runId(), List.of(segment.getValue()))
                .forEach(packet -> runner.resume(segment.getKey(), packet));
  }

  static Intake<KV<Integer, Iterable<Packet>>> ofBuckets() {
    return (runner, job) ->
        (bucket, timestamp, window) ->
            runner.reduce(bucket.getKey(), Parking.fetch(job.runId(), bucket.getValue()));
  }

  /**
   * The packets of one key in one closed window.
   *
   * @param lastWrittenEnd the end of the last window that an earlier run has written
   */
  record OfWindows(long lastWrittenEnd) implements Intake<KV<byte[], Iterable<byte[]>>> {
    @Override
    public boolean isWritten(BoundedWindow window) {
      return ((IntervalWindow) window).end().getMillis() <= lastWrittenEnd;
    }

    @Override
    public Feeder<KV<byte[], Iterable<byte[]>>> open(StageRunner runner, Job job) {
      return (pane, timestamp, window) ->
          runner.reduceWindow(
              ((IntervalWindow) window).start().getMillis(),
              ((IntervalWindow) window).end().getMillis(),
              Iterables.transform(pane.getValue(), WindowPacket::decode));
    }

    @Override
    public boolean endsWithEachElement() {
      return true;
    }
  }
}
