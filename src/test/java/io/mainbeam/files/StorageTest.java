package io.mainbeam.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.mainbeam.beam.BeamFiles;
import io.mainbeam.servers.CloudStorageStub;
import io.mainbeam.servers.StubServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageTest {
  @Test
  void localFiles(@TempDir Path folder) throws IOException {
    StorageContract.check(new BeamFiles(), folder.toString());
  }

  @Test
  void cloudStorageOnAStub() throws IOException {
    try (CloudStorageStub stub = new CloudStorageStub()) {
      StorageContract.check(new BeamFiles(stub.options()), "gs://bucket/folder");
    }
  }

  @Test
  void anObjectThatCloudStorageWouldUnpackIsRefused() throws IOException {
    try (CloudStorageStub stub = new CloudStorageStub()) {
      stub.objects.put("encoded.csv", new byte[20]);
      assertThatThrownBy(() -> new BeamFiles(stub.options()).open("gs://bucket/encoded.csv", 0))
          .hasMessageContaining("Content-Encoding: gzip");
    }
  }

  @Test
  void s3ListsADirectoryWithOneRequestAndReportsAFailedDeletion() throws IOException {
    List<String> requests = new CopyOnWriteArrayList<>();
    String listing =
        """
        <ListBucketResult>
          <Contents><Key>in/</Key><Size>0</Size><LastModified>2026-01-01T00:00:00Z</LastModified></Contents>
          <Contents><Key>in/kept</Key><Size>1</Size><LastModified>2026-01-01T00:00:00Z</LastModified></Contents>
          <CommonPrefixes><Prefix>in/nested/</Prefix></CommonPrefixes>
        </ListBucketResult>\
        """;
    String deletion =
        "<DeleteResult><Error><Key>in/kept</Key><Code>AccessDenied</Code></Error></DeleteResult>";
    try (StubServer s3 =
        new StubServer(call -> {
          requests.add(call.method() + " " + call.query("prefix") + " " + call.query("delimiter"));
          return new StubServer.Reply(
              call.method().equals("HEAD") ? 403 : 200,
              Map.of(),
              (call.method().equals("GET") ? listing : deletion).getBytes(UTF_8));
        })) {
      FileStore files =
          new BeamFiles(
              Map.of(
                  "endpoint",
                  s3.url(),
                  "awsRegion",
                  "eu-west-1",
                  "awsCredentialsProvider",
                  "{\"@type\": \"StaticCredentialsProvider\", \"accessKeyId\": \"a\","
                      + " \"secretAccessKey\": \"b\"}"));
      assertThat(files.children("s3://bucket/in"))
          .extracting(FileInfo::name, FileInfo::isFolder)
          .containsExactly(tuple("kept", false), tuple("nested", true));
      assertThat(requests).containsExactly("GET in/ /");
      assertThatThrownBy(() -> files.delete(List.of("s3://bucket/in/gone", "s3://bucket/in/kept")))
          .hasMessageContaining("did not delete s3://bucket/in/kept");
    }
  }

  @Test
  void aSchemeThatNothingKnowsIsNamed() {
    assertThatThrownBy(() -> new BeamFiles().absolute("hdfs://127.0.0.1/orders"))
        .hasMessageContainingAll("hdfs://", "Hadoop's client");
  }
}
