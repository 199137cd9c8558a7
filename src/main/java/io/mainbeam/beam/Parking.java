package io.mainbeam.beam;

import com.google.common.collect.Iterables;
import io.mainbeam.exec.Job;
import io.mainbeam.exec.Packet;
import io.mainbeam.exec.PacketBuffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Keeps shuffled rows off the heap in our own process, where the Direct runner holds whole
 * collections in memory. The runner gets tickets in place of the packets' bytes.
 */
public final class Parking implements AutoCloseable {
  private static final int SHARE_OF_HEAP = 8;
  private static final Map<String, Parking> BY_RUN = new ConcurrentHashMap<>();

  private final String runId;
  private final PacketBuffer buffer =
      new PacketBuffer(Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP);
  private final List<Supplier<byte[]>> parked = Collections.synchronizedList(new ArrayList<>());

  private Parking(String runId) {
    this.runId = runId;
  }

  /** Parks the job's packets until it is closed. All of the job must run in this JVM. */
  public static Parking open(Job job) {
    Parking parking = new Parking(job.runId());
    BY_RUN.put(job.runId(), parking);
    return parking;
  }

  static Packet park(String runId, Packet packet) {
    Parking parking = BY_RUN.get(runId);
    return parking == null
        ? packet
        : new Packet(
            packet.tag(),
            ByteBuffer.allocate(Integer.BYTES).putInt(parking.add(packet.bytes())).array());
  }

  static Iterable<Packet> fetch(String runId, Iterable<Packet> packets) {
    Parking parking = BY_RUN.get(runId);
    return parking == null
        ? packets
        : Iterables.transform(
            packets,
            ticket ->
                new Packet(
                    ticket.tag(),
                    parking.parked.get(ByteBuffer.wrap(ticket.bytes()).getInt()).get()));
  }

  private synchronized int add(byte[] bytes) {
    parked.add(buffer.hold(bytes));
    return parked.size() - 1;
  }

  @Override
  public void close() {
    BY_RUN.remove(runId);
    buffer.close();
  }
}
