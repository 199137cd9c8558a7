package io.mainbeam.error;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** Passes each complete line through {@link Secrets#redact}. Closing it leaves the target open. */
public final class RedactingStream extends OutputStream {
  private final PrintStream target;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

  private RedactingStream(PrintStream target) {
    this.target = target;
  }

  public static PrintStream wrap(PrintStream target) {
    return new PrintStream(new RedactingStream(target), false, UTF_8);
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int lineEnd = offset + length;
    while (lineEnd > offset && bytes[lineEnd - 1] != '\n') {
      lineEnd--;
    }
    if (lineEnd > offset) {
      pending.write(bytes, offset, lineEnd - offset);
      writePending();
    }
    pending.write(bytes, lineEnd, offset + length - lineEnd);
  }

  @Override
  public void close() {
    writePending();
  }

  private void writePending() {
    target.print(Secrets.redact(pending.toString(UTF_8)));
    target.flush();
    pending.reset();
  }
}
