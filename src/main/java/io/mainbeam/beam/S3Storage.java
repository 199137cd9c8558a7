package io.mainbeam.beam;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.io.aws2.options.S3ClientBuilderFactory;
import org.apache.beam.sdk.io.aws2.options.S3Options;
import org.apache.beam.sdk.io.aws2.s3.S3FileSystemRegistrar;
import org.apache.beam.sdk.util.InstanceBuilder;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;

/**
 * Amazon's S3. It lists and deletes through the AWS SDK: Beam's client lists recursively with a
 * HEAD request for each object, and ignores the errors in the response to a deletion.
 */
final class S3Storage extends ObjectStorage {
  private static final int MAX_KEYS_PER_DELETE = 1000;

  private final S3Client client;

  S3Storage(S3Options options) {
    super("s3", new S3FileSystemRegistrar(), options);
    client = buildClient(options);
  }

  private static S3Client buildClient(S3Options options) {
    return InstanceBuilder.ofType(S3ClientBuilderFactory.class)
        .fromClass(options.getS3ClientFactoryClass())
        .build()
        .createBuilder(options)
        .build();
  }

  @Override
  Page listPage(String bucket, String prefix, @Nullable String delimiter, @Nullable String token) {
    ListObjectsV2Response response =
        client.listObjectsV2(request ->
            request.bucket(bucket).prefix(prefix).delimiter(delimiter).continuationToken(token));
    List<Entry> entries = new ArrayList<>();
    response
        .contents()
        .forEach(object ->
            entries.add(
                new Entry(object.key(), object.size(), object.lastModified().toEpochMilli())));
    response.commonPrefixes().forEach(common -> entries.add(new Entry(common.prefix(), 0, 0)));
    return new Page(entries, response.nextContinuationToken());
  }

  /** The paths are in one bucket. */
  @Override
  public void delete(List<String> paths) throws IOException {
    for (List<String> batch : Lists.partition(paths, MAX_KEYS_PER_DELETE)) {
      String bucket = getBucket(batch.get(0));
      List<ObjectIdentifier> objects =
          batch.stream().map(path -> ObjectIdentifier.builder().key(getKey(path)).build()).toList();
      List<S3Error> errors =
          client
              .deleteObjects(request ->
                  request.bucket(bucket).delete(delete -> delete.objects(objects).quiet(true)))
              .errors();
      if (!errors.isEmpty()) {
        throw new IOException(
            "S3 did not delete s3://%s/%s (%s); is s3:DeleteObject allowed?"
                .formatted(bucket, errors.get(0).key(), errors.get(0).code()));
      }
    }
  }
}
