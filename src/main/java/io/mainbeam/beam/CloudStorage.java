package io.mainbeam.beam;

import static java.util.Objects.requireNonNullElse;

import com.google.api.services.storage.model.Objects;
import com.google.api.services.storage.model.StorageObject;
import io.mainbeam.files.FileInfo;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.extensions.gcp.options.GcsOptions;
import org.apache.beam.sdk.extensions.gcp.storage.GcsFileSystemRegistrar;
import org.apache.beam.sdk.io.Compression;
import org.jspecify.annotations.Nullable;

/** Google's Cloud Storage, where Beam's client would lose files or rows without a word. */
final class CloudStorage extends ObjectStorage {
  private final GcsOptions options;

  CloudStorage(GcsOptions options) {
    super("gs", new GcsFileSystemRegistrar(), enableGzipEncoding(options));
    this.options = options;
  }

  /** By default the client rejects every gzip-encoded object, also one that can be read whole. */
  private static GcsOptions enableGzipEncoding(GcsOptions options) {
    options.setGoogleCloudStorageReadOptions(
        options.getGoogleCloudStorageReadOptions().toBuilder()
            .setGzipEncodingSupportEnabled(true)
            .build());
    return options;
  }

  @Override
  Page listPage(String bucket, String prefix, @Nullable String delimiter, @Nullable String token)
      throws IOException {
    Objects page = options.getGcsUtil().listObjects(bucket, prefix, token, delimiter);
    List<Entry> entries = new ArrayList<>();
    for (StorageObject object : requireNonNullElse(page.getItems(), List.<StorageObject>of())) {
      entries.add(
          new Entry(
              object.getName(),
              object.getSize().longValue(),
              object.getUpdated() == null ? 0 : object.getUpdated().getValue()));
    }
    for (String directory : requireNonNullElse(page.getPrefixes(), List.<String>of())) {
      entries.add(new Entry(directory, 0, 0));
    }
    return new Page(entries, page.getNextPageToken());
  }

  /**
   * A file is read in ranges of its stored size, which would cover only a part of one that arrives
   * unpacked.
   */
  @Override
  SeekableByteChannel channel(FileInfo file) throws IOException {
    SeekableByteChannel channel = super.channel(file);
    if (channel.size() == Long.MAX_VALUE && !Compression.AUTO.isCompressed(file.path())) {
      channel.close();
      throw new IOException(
          "it is stored with Content-Encoding: gzip; store it plain, or under a name that ends in"
              + " .gz");
    }
    return channel;
  }
}
