package io.mainbeam.exec;

import io.mainbeam.plan.Channel;
import io.mainbeam.plan.PlanNode;
import io.mainbeam.plan.Sink;
import io.mainbeam.value.Block;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes one attempt's rows as parts, and tells the last step their names and order. */
final class PartWriter implements Operator {
  private final PlanNode.Write write;
  private final int stage;
  private final Job job;
  private final Host host;
  private Sink.@Nullable Writer writer;
  private int firstElement;
  private int element;

  PartWriter(PlanNode.Write write, int stage, Job job, Host host) {
    this.write = write;
    this.stage = stage;
    this.job = job;
    this.host = host;
  }

  @Override
  public void startElement(int number) {
    if (write.ordered() && number != element + 1) {
      finish();
    }
    element = number;
  }

  @Override
  public void accept(Block block) {
    write.label().blame(() -> opened().write(block));
  }

  @Override
  public void finish() {
    Sink.Writer part = writer;
    if (part != null) {
      String order = String.format(Locale.ROOT, "%010d-%010d", stage, firstElement);
      write
          .label()
          .blame(
              () -> host.send(Channel.PUBLISH, 0, Publisher.announce(write, order, part.finish())));
      writer = null;
    }
  }

  @Override
  public void abort() {
    if (writer != null) {
      writer.abort();
    }
  }

  private Sink.Writer opened() {
    if (writer == null) {
      writer = write.sink().open(job.runId());
      firstElement = element;
    }
    return writer;
  }
}
