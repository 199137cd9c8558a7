package io.mainbeam.beam;

import io.mainbeam.plan.Source;
import io.mainbeam.plan.Tuning;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** Emits a source's splits, numbered in order, for a stage to read. Every runner spreads these. */
final class SplitSource extends BoundedSource<KV<Integer, Source.Split>> {
  private static final long serialVersionUID = 1;

  /** Spark reports progress, and retries, a task at a time. */
  private static final int SPLITS_IN_A_TASK = 4;

  private final @Nullable Source whole;
  private final Tuning tuning;
  private final List<KV<Integer, Source.Split>> splits;

  private SplitSource(
      @Nullable Source whole, Tuning tuning, List<KV<Integer, Source.Split>> splits) {
    this.whole = whole;
    this.tuning = tuning;
    this.splits = splits;
  }

  static SplitSource of(Source source, Tuning tuning) {
    return new SplitSource(source, tuning, numbered(source.split(tuning.splitBytes())));
  }

  @Override
  public List<SplitSource> split(long desiredBytes, PipelineOptions options) {
    if (whole == null) {
      return List.of(this);
    }
    // Equal tasks, as many as a multiple of what the runner asks for, end together.
    double taskBytes =
        divideEvenly(
            (double) Math.max(desiredBytes, tuning.leastSplitBytes()),
            (double) SPLITS_IN_A_TASK * (double) tuning.splitBytes());
    List<SplitSource> tasks = new ArrayList<>();
    List<KV<Integer, Source.Split>> task = new ArrayList<>();
    double bytes = 0;
    for (KV<Integer, Source.Split> split :
        numbered(whole.split((long) divideEvenly(taskBytes, (double) tuning.splitBytes()) + 1))) {
      double size = (double) split.getValue().sizeInBytes();
      if (!task.isEmpty() && bytes + size / 2 > taskBytes) {
        tasks.add(new SplitSource(null, tuning, task));
        task = new ArrayList<>();
        bytes = 0;
      }
      task.add(split);
      bytes += size;
    }
    tasks.add(new SplitSource(null, tuning, task));
    return List.copyOf(tasks);
  }

  @Override
  public long getEstimatedSizeBytes(PipelineOptions options) {
    return splits.stream().mapToLong(split -> split.getValue().sizeInBytes()).sum();
  }

  @Override
  public Coder<KV<Integer, Source.Split>> getOutputCoder() {
    return KvCoder.of(VarIntCoder.of(), new SplitCoder());
  }

  @Override
  public BoundedReader<KV<Integer, Source.Split>> createReader(PipelineOptions options) {
    return new BoundedReader<>() {
      private int index;

      @Override
      public boolean start() {
        return !splits.isEmpty();
      }

      @Override
      public boolean advance() {
        return ++index < splits.size();
      }

      @Override
      public KV<Integer, Source.Split> getCurrent() {
        return splits.get(index);
      }

      @Override
      public SplitSource getCurrentSource() {
        return SplitSource.this;
      }

      @Override
      public void close() {}
    };
  }

  /** Beam's own coder for this warns in every job's log that a split has no {@code equals}. */
  private static final class SplitCoder extends AtomicCoder<Source.Split> {
    private static final long serialVersionUID = 1;

    @Override
    public void encode(Source.Split split, OutputStream out) throws IOException {
      ByteArrayCoder.of().encode(SerializableUtils.serializeToByteArray(split), out);
    }

    @Override
    public Source.Split decode(InputStream in) throws IOException {
      return (Source.Split)
          SerializableUtils.deserializeFromByteArray(ByteArrayCoder.of().decode(in), "a split");
    }
  }

  private static double divideEvenly(double total, double most) {
    return total / Math.ceil(total / most);
  }

  private static List<KV<Integer, Source.Split>> numbered(List<Source.Split> splits) {
    return IntStream.range(0, splits.size())
        .mapToObj(index -> KV.of(index, splits.get(index)))
        .toList();
  }
}
