package io.mainbeam.exec;

import io.mainbeam.plan.Channel;

/** What a running stage needs of the engine around it. */
public interface Host {
  void send(Channel channel, int key, Packet packet);

  /** All that was sent to a broadcast channel. */
  Iterable<Packet> broadcast(Channel channel);

  void count(String counter, long amount);

  /** Whether a task's output may be computed again, on another worker, after it has been read. */
  default boolean mayRecompute() {
    return true;
  }
}
