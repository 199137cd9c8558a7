package io.mainbeam.inspect;

import static io.mainbeam.error.ErrorCode.FILE_ACCESS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.files.FileStore;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The file of {@code --report} or {@code --junit}. Rows can name inputs at run time, so no list of
 * inputs is complete; instead it replaces only an empty file or an earlier report.
 *
 * @param signature how each report of this kind starts
 */
public record ReportFile(FileStore files, String option, String path, String signature) {
  /** Fails unless the path is free, an empty file or an earlier report. */
  public void checkReplaceable() {
    byte[] expectedStart = signature.getBytes(UTF_8);
    try {
      if (files
          .find(files.absolute(path))
          .filter(file -> !file.isFolder() && file.size() > 0)
          .isEmpty()) {
        return;
      }
      try (InputStream content = files.open(files.absolute(path), 0)) {
        if (!Arrays.equals(content.readNBytes(expectedStart.length), expectedStart)) {
          throw createConflictError("is not an earlier report and may be an input");
        }
      }
    } catch (IOException e) {
      throw FileStore.failure("read", path, e);
    }
  }

  /** Fails if the plan reads the file, as it may if that is empty or an earlier report. */
  public void checkNotReadBy(Plan plan) {
    String target = canonicalize(files, path);
    if (plan.nodesOf(PlanNode.Read.class).stream()
        .flatMap(read -> read.source().files().stream())
        // Resolving a path costs a system call, and there may be many inputs.
        .filter(input -> FileStore.nameOf(input).equals(FileStore.nameOf(target)))
        .anyMatch(input -> canonicalize(files, input).equals(target))) {
      throw createConflictError("is an input of the pipeline");
    }
  }

  public void write(String text) {
    checkReplaceable();
    files.write(path, text);
  }

  static String canonicalize(FileStore files, String path) {
    try {
      return files.canonical(path);
    } catch (IOException e) {
      throw FileStore.failure("find", path, e);
    }
  }

  private MainBeamException createConflictError(String reason) {
    return new MainBeamException(
            FILE_ACCESS, "%s would replace %s, which %s".formatted(option, path, reason))
        .withFix("give %s another path, or delete the file".formatted(option));
  }
}
