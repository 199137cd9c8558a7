package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.beam.BeamFiles;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.HadoopStorage;
import io.mainbeam.files.StorageContract;
import io.mainbeam.servers.CloudStorageStub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example, with its arguments, inputs and outputs on each remote file system. */
class FileSystemsIT {
  private static Map<String, String> s3Options() {
    return Map.of("endpoint", Shell.environment("S3_ENDPOINT"), "awsRegion", "us-east-1");
  }

  private static void runExample(FileStore files, String bucket, String engine, Shell command)
      throws IOException, InterruptedException {
    String folder = bucket + "/" + UUID.randomUUID();
    Example.copyProject(files, folder);
    files.write(folder + "/out/delays-00008-of-00009.csv", "from an earlier run\n");
    command
        .with(
            folder + "/ferry-delays.hpl",
            folder + "/hop-metadata.json",
            engine,
            folder + "/environment.json",
            "-p",
            "OUTPUT_FOLDER=" + folder + "/out")
        .run(true);
    Example.assertWritten(files, folder + "/out", Example.AT_LEAST_2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3://bucket", "s3a://bucket", "hdfs:///tests"})
  void eachKeepsTheContract(String root) throws IOException {
    StorageContract.check(
        root.startsWith("hdfs") ? Hadoop.files() : new BeamFiles(s3Options()),
        root + "/" + UUID.randomUUID());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Local", "Spark", "Flink"})
  void s3ThroughBeamsClient(String engine) throws IOException, InterruptedException {
    runExample(
        new BeamFiles(s3Options()),
        "s3://bucket",
        engine,
        Shell.submit(engine).withOptions(s3Options()));
  }

  /** The names of windowed files hold colons. Without checksums, the local system allows them. */
  @Test
  void hadoopReplacesAFileWhoseNameHasColons(@TempDir Path directory) throws IOException {
    Path target = Files.writeString(directory.resolve("out-2026-01-01T00:00:00.000Z"), "old");
    Path staged = Files.writeString(directory.resolve("staged"), "new");
    new HadoopStorage(
            Map.of(
                "fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem",
                "fs.file.impl.disable.cache", "true"))
        .rename(List.of("file://" + staged), List.of("file://" + target));
    assertThat(target).hasContent("new");
  }

  /** Beam's client is given no endpoint here, so only S3A can reach the server. */
  @Test
  void s3ThroughTheClustersS3a() throws IOException, InterruptedException {
    String hadoopVersion = Shell.environment("SPARK_HOME").endsWith("3.5") ? "3.3.4" : "3.4.2";
    String jars = Shell.environment("S3A_JARS") + "/" + hadoopVersion + "/*";
    runExample(
        new BeamFiles(s3Options()),
        "s3a://bucket",
        "Spark",
        Shell.submit(
                "Spark",
                "--driver-class-path",
                jars,
                "--conf",
                "spark.executor.extraClassPath=" + jars,
                "--conf",
                "spark.hadoop.fs.s3a.endpoint=" + Shell.environment("S3_ENDPOINT"),
                "--conf",
                "spark.hadoop.fs.s3a.path.style.access=true",
                "--conf",
                "spark.hadoop.fs.s3a.endpoint.region=us-east-1",
                // SeaweedFS rejects a conditional copy of a multipart object with its own ETag.
                "--conf",
                "spark.hadoop.fs.s3a.change.detection.mode=none")
            .with("--endpoint=http://127.0.0.1:1", "--awsRegion=us-east-1"));
  }

  /** The standalone workers have no site file, so they depend on what the driver sends. */
  @Test
  void hdfsOnSpark() throws IOException, InterruptedException {
    runExample(
        Hadoop.files(),
        "hdfs:///tests",
        "Spark",
        Shell.submit("Spark").withEnvironment("HADOOP_CONF_DIR", Shell.environment("HADOOP_SITE")));
  }

  @Test
  void hdfsInOurOwnProcess() throws IOException, InterruptedException {
    String jars = Shell.environment("HADOOP_JARS");
    runExample(
        Hadoop.files(),
        "hdfs:///tests",
        "Direct",
        Shell.of(
            "java",
            "-cp",
            Shell.JAR + ":" + jars + "/*:" + Shell.environment("HADOOP_SITE"),
            "MainBeam"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Direct", "Spark"})
  void cloudStorageOnAStub(String engine) throws IOException, InterruptedException {
    try (CloudStorageStub stub = new CloudStorageStub()) {
      runExample(
          new BeamFiles(stub.options()),
          "gs://bucket",
          engine,
          Shell.submit(engine).withOptions(stub.options()));
    }
  }

  @Test
  void aJobThatNamesNoCloudAsksForNoRegionOrCredentials(@TempDir Path folder)
      throws IOException, InterruptedException {
    String loaded =
        Shell.submit("Direct", "-verbose:class")
            .with(
                Example.PIPELINE,
                Example.METADATA,
                "Direct",
                Example.ENVIRONMENT,
                "-p",
                "OUTPUT_FOLDER=" + folder)
            .run(true);
    assertThat(
            loaded
                .lines()
                .filter(line ->
                    line.matches(
                        ".*(StageFn|RegionProvider|EC2Metadata|DefaultCredentialsProvider\\$|oauth2\\.).*")))
        .isNotEmpty()
        .allMatch(line -> line.contains("StageFn"));
  }
}
