package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.WholeNumbers;

/** The "number of copies" of a source transform. In Hop, each copy emits all of the rows. */
public final class Copies {
  private record CopySettings(String copies, boolean parallel) {}

  private Copies() {}

  /** Hop on Beam runs a source once, and uses {@code setting} for flags such as BATCH. */
  public static long parseCount(BindContext context, String setting) {
    String text = context.variables().resolve(setting).strip();
    return text.matches("[0-9]+") && !context.pipeline().hasBeamTransform()
        ? Math.max(1, WholeNumbers.read("copies", text, context.variables()))
        : 1;
  }

  /** Rejects a bounded source whose rows Hop would repeat. Generate rows repeats them itself. */
  static void checkSource(BindContext context, PipelineFile.TransformEntry source) {
    CopySettings settings = Settings.read(source.settings(), CopySettings.class);
    long count = parseCount(context, settings.copies());
    if (count > 1 && !settings.parallel() && !source.place().type().equals("RowGenerator")) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "copies is %s, so Hop would emit each of its rows %s times".formatted(count, count))
          .withFix("set copies to 1; use Clone row if the rows should be repeated");
    }
  }
}
