package io.mainbeam.exec;

import io.mainbeam.plan.Channel;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockBuilder;
import io.mainbeam.value.BlockCodec;
import io.mainbeam.value.ValueType;
import java.util.List;
import java.util.function.LongSupplier;

/** Holds a node's input back, in large packets, until every worker has heard a digest of it all. */
final class Segments implements Operator {
  private static final int SEGMENTS_IN_MEMORY = 8;

  /** Describes a segment for the broadcast. Its element and sequence give its place. */
  interface Digest {
    byte[] of(Block segment, int element, int sequence);
  }

  private final PlanNode node;
  private final BlockBuilder held;
  private final Digest digest;
  private final LongSupplier bufferBytes;
  private final Host host;
  private int element;
  private int sequence;

  Segments(
      PlanNode node, List<ValueType> types, Digest digest, LongSupplier bufferBytes, Host host) {
    this.node = node;
    this.digest = digest;
    this.host = host;
    held = new BlockBuilder(types);
    this.bufferBytes = bufferBytes;
  }

  // A segment ends with its element, so that a retried task makes the same segments.
  @Override
  public void startElement(int number) {
    flush();
    element = number;
    sequence = 0;
  }

  @Override
  public void accept(Block block) {
    held.addAll(block);
    if (held.sizeInBytes() > bufferBytes.getAsLong() / SEGMENTS_IN_MEMORY) {
      flush();
    }
  }

  @Override
  public void finish() {
    flush();
    host.send(Channel.segments(node), 0, Packet.signal(0));
  }

  private void flush() {
    if (held.size() > 0) {
      Block segment = held.build();
      host.send(Channel.broadcast(node), 0, new Packet(0, digest.of(segment, element, sequence)));
      host.send(
          Channel.segments(node), element, new Packet(sequence++, BlockCodec.encode(segment)));
      held.clear();
    }
  }
}
