package io.mainbeam.plan;

import com.google.common.collect.Lists;
import io.mainbeam.error.MainBeamException;
import java.util.List;

/** Small pieces from all over a source. */
public record SampledSource(Source whole, List<Source.Split> pieces) implements Source {
  private record Pieces(List<Source.Split> pieces) implements Source.Split {
    @Override
    public long sizeInBytes() {
      return pieces.stream().mapToLong(Source.Split::sizeInBytes).sum();
    }

    @Override
    public void read(int[] columns, int blockRows, Source.Receiver receiver) {
      for (Source.Split piece : pieces) {
        try {
          piece.read(columns, blockRows, receiver);
        } catch (MainBeamException ignored) {
          // Either the piece was misread, or reading the whole source meets the fault too, and
          // names the first.
        }
      }
    }
  }

  @Override
  public String describe() {
    return "%s pieces of %s".formatted(pieces.size(), whole.describe());
  }

  @Override
  public List<String> files() {
    return List.of();
  }

  @Override
  public long estimateBytes(int[] columns) {
    return whole.estimateBytes(columns);
  }

  @Override
  public List<Source.Split> split(long bytes) {
    long usual = new Pieces(pieces).sizeInBytes() / pieces.size() + 1;
    return Lists.partition(pieces, (int) Math.min(pieces.size(), bytes / usual + 1)).stream()
        .<Source.Split>map(some -> new Pieces(List.copyOf(some)))
        .toList();
  }
}
