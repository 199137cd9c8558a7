package io.mainbeam.launch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What Spark's event log says of a run.
 *
 * @param busyTasks for each stage, the tasks that were given any input
 */
public record SparkEvents(List<Integer> busyTasks, Set<String> executors, long shuffledBytes) {
  /** Reads the one log in a folder. */
  public static SparkEvents in(Path folder) throws IOException {
    Map<Integer, Integer> busyTasks = new TreeMap<>();
    Set<String> executors = new TreeSet<>();
    long shuffledBytes = 0;
    ObjectMapper json = new ObjectMapper();
    for (String line :
        Files.readAllLines(folder.toFile().listFiles(file -> !file.isHidden())[0].toPath())) {
      JsonNode event = json.readTree(line);
      if (event.path("Event").asText().equals("SparkListenerTaskEnd")) {
        JsonNode read = event.at("/Task Metrics/Shuffle Read Metrics");
        boolean followsShuffle =
            event.at("/Task Info/Accumulables").findValuesAsText("Name").stream()
                .anyMatch(name -> name.contains("shuffle.read"));
        busyTasks.merge(
            event.path("Stage ID").asInt(),
            !followsShuffle || read.path("Total Records Read").asLong() > 0 ? 1 : 0,
            Integer::sum);
        executors.add(event.at("/Task Info/Executor ID").asText());
        shuffledBytes +=
            event.at("/Task Metrics/Shuffle Write Metrics/Shuffle Bytes Written").asLong();
      }
    }
    return new SparkEvents(List.copyOf(busyTasks.values()), executors, shuffledBytes);
  }
}
