package io.mainbeam.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.mainbeam.beam.BeamFiles;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.StorageContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The shipped example, and the rows that it must write. They were worked out apart from MainBeam.
 */
final class Example {
  static final String PIPELINE = "examples/ferry-delays.hpl";
  static final String METADATA = "examples/hop-metadata.json";
  static final String ENVIRONMENT = "examples/environment.json";
  static final List<String> AT_LEAST_2 =
      List.of(
          "Gull Point to Saltmarsh,16,1791,11",
          "Saltmarsh to Tern Island,19,2748,17",
          "\"Tern Island, north pier\",36,4440,13",
          "Øyvik to Gull Point,34,4477,20");
  static final List<String> AT_LEAST_10 =
      List.of(
          "Gull Point to Saltmarsh,2,269,11",
          "Saltmarsh to Tern Island,4,486,17",
          "\"Tern Island, north pier\",9,1334,13",
          "Øyvik to Gull Point,8,1235,20");

  static final String BAD_LINE = "1,2026-03-09 10:00,2026-03-09 10:30,plenty\n";
  static final List<String> BAD_LINE_ERROR =
      List.of("BAD_VALUE in \"Sailings\"", "sailings.csv:201", "\"passengers\"", "\"plenty\"");

  private Example() {}

  static void copyData(FileStore files, String folder, String lastLine) throws IOException {
    files.write(folder + "/routes.csv", Files.readString(Path.of("examples/data/routes.csv")));
    files.write(
        folder + "/sailings.csv",
        Files.readString(Path.of("examples/data/sailings.csv")) + lastLine);
  }

  static void copyProject(FileStore files, String folder) throws IOException {
    copyData(files, folder + "/data", "");
    for (String file : List.of(PIPELINE, METADATA, ENVIRONMENT)) {
      files.write(folder + "/" + FileStore.nameOf(file), Files.readString(Path.of(file)));
    }
  }

  static void assertWritten(Path folder, List<String> expected) throws IOException {
    assertWritten(new BeamFiles(), folder.toString(), expected);
  }

  static void assertWritten(FileStore files, String folder, List<String> expected)
      throws IOException {
    List<String> lines = new ArrayList<>();
    for (FileInfo file : files.children(folder)) {
      // SeaweedFS, unlike S3, may list a prefix for a while after its last object is deleted.
      if (folder.startsWith("s3") && file.isFolder() && files.children(file.path()).isEmpty()) {
        continue;
      }
      assertThat(file.name()).matches("delays-\\d{5}-of-\\d{5}\\.csv");
      lines.addAll(StorageContract.read(files, file.path(), 0).lines().toList());
    }
    assertThat(lines).containsExactlyInAnyOrderElementsOf(expected);
  }
}
