package io.mainbeam.exec;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileStore;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds byte arrays: in memory up to a limit, and then in a temporary file. Threads may share it.
 */
public final class PacketBuffer implements AutoCloseable {
  private final long maxBytes;
  private final AtomicLong poolBytes;
  private long heldBytes;
  private @Nullable FileChannel file;
  private long fileSize;

  public PacketBuffer(long memoryBytes) {
    this(memoryBytes, new AtomicLong(memoryBytes));
  }

  /** Also takes its memory from {@code poolBytes}, which buffers share, until it is closed. */
  PacketBuffer(long maxBytes, AtomicLong poolBytes) {
    this.maxBytes = maxBytes;
    this.poolBytes = poolBytes;
  }

  /** Returns the way to get the packet back. */
  Supplier<Packet> hold(Packet packet) {
    int tag = packet.tag();
    Supplier<byte[]> bytes = hold(packet.bytes());
    return () -> new Packet(tag, bytes.get());
  }

  /** Returns the way to get the bytes back. */
  public synchronized Supplier<byte[]> hold(byte[] bytes) {
    int length = bytes.length;
    if (heldBytes + length <= maxBytes
        && poolBytes.getAndUpdate(free -> free >= length ? free - length : free) >= length) {
      heldBytes += length;
      return () -> bytes;
    }
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile("mainbeam-", ".spill"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      FileChannel channel = file;
      long offset = fileSize;
      for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
        fileSize += channel.write(rest, fileSize);
      }
      return () -> read(channel, offset, length);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public synchronized void close() {
    poolBytes.addAndGet(heldBytes);
    heldBytes = 0;
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static byte[] read(FileChannel channel, long offset, int length) {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    try {
      while (bytes.hasRemaining()) {
        if (channel.read(bytes, offset + bytes.position()) < 0) {
          throw new EOFException();
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return bytes.array();
  }

  private static MainBeamException failure(IOException cause) {
    return FileStore.failure("spill rows to", System.getProperty("java.io.tmpdir"), cause)
        .withFix("free some space there, or set java.io.tmpdir");
  }
}
