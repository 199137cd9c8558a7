package io.mainbeam.beam;

import com.google.common.primitives.Longs;
import io.mainbeam.exec.Host;
import io.mainbeam.exec.Job;
import io.mainbeam.exec.Packet;
import io.mainbeam.exec.StageRunner;
import io.mainbeam.exec.WindowPacket;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.WindowHorizon;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;

/**
 * Sends the last position that a bundle has read of each partition into the commit interval in
 * which the windows release that message.
 */
record OffsetTracker<T>(
    Intake<T> intake, BeamSource<T> source, OffsetStore store, WindowHorizon horizon, Channel exit)
    implements Intake<T> {
  static final long COMMIT_INTERVAL_MILLIS = 5000;

  private record Key(long partitionId, long commitTime) {}

  @Override
  public List<Channel> getExits() {
    return List.of(exit);
  }

  @Override
  public Feeder<T> open(StageRunner runner, Job job) {
    Feeder<T> feeder = intake.open(runner, job);
    Map<Key, Long> lastPositions = new HashMap<>();
    return new Feeder<>() {
      @Override
      public void add(T element, long timestamp, BoundedWindow window) {
        feeder.add(element, timestamp, window);
        long position = source.position(element).orElseThrow();
        long releaseTime = horizon.getReleaseTime(timestamp);
        long commitTime = releaseTime + Math.floorMod(-releaseTime, COMMIT_INTERVAL_MILLIS);
        lastPositions.put(new Key(store.getPartitionId(position), commitTime), position);
      }

      @Override
      public void flush(Host host) {
        feeder.flush(host);
        lastPositions.forEach((key, position) -> {
          Packet payload = new Packet(0, Longs.toByteArray(position));
          WindowPacket marker =
              new WindowPacket(0, key.commitTime() - 1, key.commitTime(), new byte[0], payload);
          host.send(exit, 0, new Packet(0, marker.encode()));
        });
        lastPositions.clear();
      }
    };
  }
}
