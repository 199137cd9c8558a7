package org.apache.beam.sdk.io;

import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import org.apache.beam.sdk.io.fs.CreateOptions;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.util.MimeTypes;
import org.jspecify.annotations.NullMarked;

/**
 * One of Beam's file systems, whose methods only this package may call. Beam's own way in is a
 * registry that each runner overwrites, and that starts every cloud's client for every job.
 */
@NullMarked
public final class UnregisteredFileSystem<T extends ResourceId> {
  private final FileSystem<T> system;

  public UnregisteredFileSystem(FileSystem<T> system) {
    this.system = system;
  }

  public List<MatchResult> match(List<String> patterns) throws IOException {
    return system.match(patterns);
  }

  public ReadableByteChannel open(String path) throws IOException {
    return system.open(resource(path));
  }

  public WritableByteChannel create(String path) throws IOException {
    return system.create(
        resource(path),
        CreateOptions.StandardCreateOptions.builder().setMimeType(MimeTypes.BINARY).build());
  }

  public void copy(List<String> from, List<String> to) throws IOException {
    system.copy(resources(from), resources(to));
  }

  public void delete(List<String> paths) throws IOException {
    system.delete(resources(paths));
  }

  private T resource(String path) {
    return system.matchNewResource(path, false);
  }

  private List<T> resources(List<String> paths) {
    return paths.stream().map(this::resource).toList();
  }
}
