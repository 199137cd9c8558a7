package io.mainbeam.exec;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Streams;
import io.mainbeam.plan.Channel;
import io.mainbeam.plan.PlanNode;
import java.time.Duration;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the tasks in a JVM make of a broadcast, and share. */
final class Broadcasts {
  /** No engine says when a job ends, so the values are held softly. */
  private static final ConcurrentMap<String, Object> SHARED =
      CacheBuilder.newBuilder()
          .softValues()
          .expireAfterAccess(Duration.ofMinutes(10))
          .<String, Object>build()
          .asMap();

  private Broadcasts() {}

  static <T> T digest(
      PlanNode node, Job job, Host host, Class<T> type, Function<Stream<byte[]>, T> reader) {
    return type.cast(
        SHARED.computeIfAbsent(
            job.runId() + "/" + node.id(),
            key ->
                reader.apply(
                    Streams.stream(
                            node instanceof PlanNode.Join join && join.isUnbounded()
                                ? LookupSide.compute(join, job)
                                : host.broadcast(Channel.broadcast(node)))
                        .filter(packet -> !packet.isSignal())
                        .map(Packet::bytes))));
  }

  static void evictAll(Job job) {
    SHARED.keySet().removeIf(key -> key.startsWith(job.runId() + "/"));
  }
}
