package io.mainbeam.launch;

import static io.mainbeam.error.ErrorCode.BAD_ARGUMENT;

import com.google.common.collect.Maps;
import io.mainbeam.beam.Clouds;
import io.mainbeam.error.MainBeamException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** Gives options to Beam, which checks their names and values. */
final class BeamOptions {
  /** Flink and Dataflow publish a job's options, so these go only to our own file clients. */
  private static final Set<String> SECRET =
      Set.of("awsCredentialsProvider", "SSECustomerKey", "proxyConfiguration");

  private BeamOptions() {}

  /**
   * Has Beam load its options on another thread, which takes about as long as reading and planning
   * a job.
   */
  static void warmUp(Engine engine) {
    Thread loader = new Thread(() -> parse(engine, Map.of()), "mainbeam-warm-up");
    loader.setDaemon(true);
    loader.start();
  }

  /**
   * Each set of options that Beam learns slows every JVM's start, so the jar announces none and
   * they are added here.
   */
  static PipelineOptions parse(Engine engine, Map<String, String> options) {
    PipelineOptionsFactory.register(engine.options());
    Map<String, String> published =
        new LinkedHashMap<>(Maps.filterKeys(options, name -> !SECRET.contains(name)));
    published.put("runner", engine.getRunnerClassName());
    String[] arguments = Clouds.arguments(published);
    try {
      return PipelineOptionsFactory.fromArgs(arguments).create();
    } catch (IllegalArgumentException mayBeAnothers) {
      Clouds.registerOptions();
      Stream.of(Engine.values()).map(Engine::options).forEach(PipelineOptionsFactory::register);
    }
    try {
      return PipelineOptionsFactory.fromArgs(arguments).create();
    } catch (IllegalArgumentException e) {
      String reason =
          String.valueOf(e.getMessage())
              .replaceFirst("^Class interface \\S+ missing a property named", "there is no option");
      throw new MainBeamException(BAD_ARGUMENT, reason)
          .withFix("see --help; any other option must be one of Beam's, as --name=value");
    }
  }
}
