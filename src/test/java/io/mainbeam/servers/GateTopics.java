package io.mainbeam.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.launch.Shell;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * New topics for the example {@code gate-counts.hpl} on the test broker, and the totals that it
 * must give.
 */
public final class GateTopics implements AutoCloseable {
  public static final int PARTITIONS = 2;
  public static final int WINDOW_SECONDS = 5;

  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm:ss.SSS").withZone(ZoneId.systemDefault());

  public final String broker = System.getenv("KAFKA_BROKER");
  public final String taps;
  public final String totals;
  public final Map<String, Long> expected = new HashMap<>();

  private final Map<String, Object> settings =
      Map.of(
          "bootstrap.servers",
          broker,
          "linger.ms",
          5,
          "metadata.max.age.ms",
          500,
          "batch.size",
          1 << 18);
  private final KafkaProducer<String, String> producer =
      new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  private final KafkaConsumer<String, String> consumer =
      new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
  private final Map<String, Long> received = new HashMap<>();
  private final SplittableRandom random = new SplittableRandom(5);

  public GateTopics() throws ExecutionException, InterruptedException {
    this("taps-" + UUID.randomUUID());
  }

  public GateTopics(String inputTopic) throws ExecutionException, InterruptedException {
    taps = inputTopic;
    totals = inputTopic + "-totals";
    try (Admin admin = Admin.create(settings)) {
      admin
          .createTopics(
              List.of(
                  new NewTopic(taps, PARTITIONS, (short) 1), new NewTopic(totals, 1, (short) 1)))
          .all()
          .get();
    }
    consumer.assign(List.of(new TopicPartition(totals, 0)));
    consumer.seekToBeginning(List.of());
  }

  /** The example's arguments. */
  public String[] job(String engine) {
    return new String[] {
      "examples/gate-counts.hpl",
      "examples/hop-metadata.json",
      engine,
      "-p",
      "KAFKA_BROKER=" + broker,
      "-p",
      "TAPS_TOPIC=" + taps,
      "-p",
      "TOTALS_TOPIC=" + totals,
      "-p",
      "WINDOW_SECONDS=" + WINDOW_SECONDS
    };
  }

  /** Sends taps whose times rise evenly over a span, to the first of the partitions in turn. */
  public void tap(int count, int gates, int partitions, long fromMillis, long spanMillis) {
    for (int tap = 0; tap < count; tap++) {
      long time = fromMillis + spanMillis * tap / count;
      String gate = "Ø" + random.nextInt(gates);
      long passengers = 1L + random.nextInt(9);
      send(
          tap % partitions,
          time,
          "{\"gate\": \""
              + gate
              + "\", \"card\": \""
              + random.nextLong()
              + "\", \"passengers\": "
              + passengers
              + "}");
      expected.merge(key(gate, time - time % (WINDOW_SECONDS * 1000)), passengers, Long::sum);
    }
    producer.flush();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A lost message shows in the totals.
  public void send(int partition, long time, String message) {
    producer.send(new ProducerRecord<>(taps, partition, time, null, message));
  }

  /** The latest total of each gate and window so far. */
  public Map<String, Long> received() {
    producer.flush();
    consumer
        .poll(Duration.ofMillis(100))
        .forEach(total -> received.put(total.key(), Long.parseLong(total.value().strip())));
    return received;
  }

  public void awaitTotals() throws Exception {
    Shell.until("the totals arrive", () -> received().keySet().containsAll(expected.keySet()));
    assertThat(received()).isEqualTo(expected);
  }

  public void addPartition() throws ExecutionException, InterruptedException {
    try (Admin admin = Admin.create(settings)) {
      admin.createPartitions(Map.of(taps, NewPartitions.increaseTo(PARTITIONS + 1))).all().get();
    }
  }

  /** The sum of the offsets that the example's group has committed. */
  public long countCommitted() throws ExecutionException, InterruptedException {
    try (Admin admin = Admin.create(settings)) {
      return admin
          .listConsumerGroupOffsets(taps + "-counts")
          .partitionsToOffsetAndMetadata()
          .get()
          .values()
          .stream()
          .mapToLong(OffsetAndMetadata::offset)
          .sum();
    }
  }

  /** Removes the messages so far from the first partition, as retention does. */
  public void truncateFirstPartition() throws ExecutionException, InterruptedException {
    try (Admin admin = Admin.create(settings)) {
      admin
          .deleteRecords(Map.of(new TopicPartition(taps, 0), RecordsToDelete.beforeOffset(-1)))
          .all()
          .get();
    }
  }

  public static String key(String gate, long windowStart) {
    return gate + "," + MOMENT.format(Instant.ofEpochMilli(windowStart));
  }

  @Override
  public void close() {
    producer.close();
    consumer.close();
  }
}
