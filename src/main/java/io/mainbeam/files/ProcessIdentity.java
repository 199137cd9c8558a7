package io.mainbeam.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Ids that name their process, so that another process on the host can prove that it has exited.
 */
public final class ProcessIdentity {
  private static final String HOST = computeHostId();
  private static final Pattern LOCAL_ID = Pattern.compile(".*_" + HOST + "_(\\d{1,18})");

  private ProcessIdentity() {}

  /** Returns a unique id that is safe in a file name. */
  public static String createId() {
    return UUID.randomUUID() + "_" + HOST + "_" + ProcessHandle.current().pid();
  }

  /** Returns false unless {@code name} ends with the id of an exited process of this host. */
  static boolean hasExited(String name) {
    Matcher id = LOCAL_ID.matcher(name);
    return id.matches() && ProcessHandle.of(Long.parseLong(id.group(1))).isEmpty();
  }

  /** Containers share a boot id but not their pids, and /proc may hide other users' processes. */
  private static String computeHostId() {
    String scope;
    try {
      scope =
          Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
              + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
              + Files.getOwner(Path.of("/proc/self"));
    } catch (IOException notLinux) {
      scope = UUID.randomUUID().toString();
    }
    return Hashing.sha256().hashString(scope, UTF_8).toString().substring(0, 16);
  }
}
