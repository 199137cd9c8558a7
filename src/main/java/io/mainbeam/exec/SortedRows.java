package io.mainbeam.exec;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterables;
import io.mainbeam.value.Block;
import io.mainbeam.value.BlockBuilder;
import io.mainbeam.value.BlockCodec;
import io.mainbeam.value.RankOrder;
import io.mainbeam.value.RankSort;
import io.mainbeam.value.ValueType;
import io.mainbeam.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts blocks by a rank in bounded memory: what does not fit is sorted in pieces, spilled and
 * merged.
 */
final class SortedRows {
  /** A place in a sorted piece. */
  private static final class Cursor {
    private final Iterator<Block> rest;
    private final int[] outputIndexes;
    private Block block;
    private Vector[] outputs;
    private int row;

    Cursor(Iterable<Block> blocks, int[] outputIndexes) {
      this.outputIndexes = outputIndexes;
      rest = blocks.iterator();
      block = rest.next();
      outputs = block.project(outputIndexes).columns();
    }

    boolean advance() {
      if (++row == block.size() && rest.hasNext()) {
        block = rest.next();
        outputs = block.project(outputIndexes).columns();
        row = 0;
      }
      return row < block.size();
    }
  }

  private final List<ValueType> types;
  private final int rankPlace;
  private final LongSupplier maxBytes;
  private final int blockRows;
  private final BlockBuilder piece;
  private final int[] allPlaces;
  private final List<Iterable<Block>> spilled = new ArrayList<>();
  private @Nullable PacketBuffer spillFile;
  private long maxSpilledBlockBytes;

  SortedRows(List<ValueType> types, int rankPlace, LongSupplier maxBytes, int blockRows) {
    this.types = types;
    this.rankPlace = rankPlace;
    this.maxBytes = maxBytes;
    this.blockRows = blockRows;
    piece = new BlockBuilder(types);
    allPlaces = IntStream.range(0, types.size()).toArray();
  }

  void add(Block block, PacketBuffer disk) {
    if (piece.sizeInBytes() > maxBytes.getAsLong()) {
      spillFile = disk;
      spillRun(sortPiece(allPlaces).iterator());
      piece.clear();
    }
    piece.addAll(block);
  }

  /** Some columns of the rows, in the same blocks each time, whether or not any were spilled. */
  Iterable<Block> inOrder(int[] places) {
    if (spilled.isEmpty()) {
      return sortPiece(places);
    }
    // A merge holds one block of each run.
    long maxRunCount = Math.max(2, maxBytes.getAsLong() / 2 / maxSpilledBlockBytes);
    while (spilled.size() > maxRunCount) {
      List<Iterable<Block>> oldest = spilled.subList(0, (int) maxRunCount);
      Iterator<Block> merged = merge(oldest, allPlaces);
      oldest.clear();
      spillRun(merged);
    }
    List<Iterable<Block>> runs = new ArrayList<>(spilled);
    runs.add(sortPiece(allPlaces));
    return () -> merge(runs, places);
  }

  /** Starts again in the same memory. */
  void clear() {
    piece.clear();
    spilled.clear();
  }

  private void spillRun(Iterator<Block> run) {
    List<Supplier<byte[]>> blocks = new ArrayList<>();
    run.forEachRemaining(block -> {
      maxSpilledBlockBytes = Math.max(maxSpilledBlockBytes, block.sizeInBytes());
      blocks.add(requireNonNull(spillFile).hold(BlockCodec.encode(block)));
    });
    spilled.add(Iterables.transform(blocks, bytes -> BlockCodec.decode(bytes.get())));
  }

  private Iterable<Block> sortPiece(int[] places) {
    Block rows = piece.build().project(places);
    int[] order = RankSort.rowsInOrder(piece.build().columns()[rankPlace], rows.size());
    return () ->
        IntStream.iterate(0, from -> from < order.length, from -> from + blockRows)
            .mapToObj(
                from -> Arrays.copyOfRange(order, from, Math.min(order.length, from + blockRows)))
            .flatMap(picked -> rows.fetch(picked, picked.length).splitByBytes().stream())
            .iterator();
  }

  private Iterator<Block> merge(List<Iterable<Block>> runs, int[] places) {
    PriorityQueue<Cursor> cursors =
        new PriorityQueue<>((left, right) ->
            RankOrder.compare(
                left.block.columns()[rankPlace],
                left.row,
                right.block.columns()[rankPlace],
                right.row));
    runs.forEach(blocks -> cursors.add(new Cursor(blocks, places)));
    BlockBuilder merged = new BlockBuilder(IntStream.of(places).mapToObj(types::get).toList());
    return new AbstractIterator<>() {
      private long rowCount;

      @Override
      protected @Nullable Block computeNext() {
        merged.clear();
        long maxRows = blockRows - rowCount % blockRows;
        while (!cursors.isEmpty() && merged.size() < maxRows && !merged.isFull()) {
          Cursor least = cursors.remove();
          merged.add(least.outputs, least.row);
          if (least.advance()) {
            cursors.add(least);
          }
        }
        rowCount += merged.size();
        return merged.size() > 0 ? merged.build() : endOfData();
      }
    };
  }
}
