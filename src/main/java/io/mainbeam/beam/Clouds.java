package io.mainbeam.beam;

import com.google.common.collect.Maps;
import io.mainbeam.files.Storage;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.extensions.gcp.options.GcsOptions;
import org.apache.beam.sdk.extensions.gcp.options.GoogleApiDebugOptions;
import org.apache.beam.sdk.io.aws2.kinesis.KinesisIOOptions;
import org.apache.beam.sdk.io.aws2.options.S3Options;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryOptions;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/**
 * Beam's cloud clients. The jar does not announce them to Beam, so that only a job that names a
 * cloud starts one.
 */
public final class Clouds {
  /** Beam would take 64 MB for each open file. S3 allows 10,000 of these in an object. */
  private static final int UPLOAD_BYTES = 16 << 20;

  private Clouds() {}

  /** Teaches Beam the names of the clouds' options. */
  public static void registerOptions() {
    Stream.of(
            GcsOptions.class,
            GoogleApiDebugOptions.class,
            BigQueryOptions.class,
            PubsubOptions.class,
            S3Options.class,
            KinesisIOOptions.class)
        .forEach(PipelineOptionsFactory::register);
  }

  static Storage s3(Map<String, String> settings) {
    return new S3Storage(options(S3Options.class, "s3UploadBufferSizeBytes", settings));
  }

  static Storage cloudStorage(Map<String, String> settings) {
    return new CloudStorage(options(GcsOptions.class, "gcsUploadBufferSizeBytes", settings));
  }

  private static <T extends PipelineOptions> T options(
      Class<T> kind, String uploadBytes, Map<String, String> settings) {
    Set<String> setters =
        Stream.of(kind.getMethods())
            .map(method -> method.getName().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    Map<String, String> own =
        new HashMap<>(
            Maps.filterKeys(
                settings,
                name ->
                    !name.equals("runner")
                        && setters.contains("set" + name.toLowerCase(Locale.ROOT))));
    own.putIfAbsent(uploadBytes, String.valueOf(UPLOAD_BYTES));
    return PipelineOptionsFactory.fromArgs(arguments(own)).as(kind);
  }

  /** Options as Beam's parser takes them. */
  public static String[] arguments(Map<String, String> options) {
    return options.entrySet().stream()
        .map(option -> "--" + option.getKey() + "=" + option.getValue())
        .toArray(String[]::new);
  }
}
