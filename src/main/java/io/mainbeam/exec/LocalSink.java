package io.mainbeam.exec;

import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import java.util.function.Consumer;

/** Gives rows to code in this JVM, which it never leaves. Only one thread may write to it. */
public record LocalSink(String target, Consumer<Block> receiver) implements Sink, Sink.Writer {
  @Override
  public Sink.Writer open(String runId) {
    return this;
  }

  @Override
  public void write(Block block) {
    receiver.accept(block);
  }

  @Override
  public String finish() {
    return "";
  }
}
