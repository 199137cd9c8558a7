package io.mainbeam.connector.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Proves that the job of some work tables is over. A launcher whose job cannot outlive it names
 * them in a temporary file and locks that, and the system lifts the lock only when the process
 * ends. Without such a proof, tables are left alone: no age shows that their job has stopped.
 */
final class WorkClaims {
  private static final String NAME = "mainbeam-work-";
  private static final String ENDING = ".lock";
  private static final int LONGEST_TEXT = 200;

  /** By the prefix of their tables. */
  private static final Map<String, Claim> HELD = new HashMap<>();

  private record Claim(Path file, FileChannel channel) {}

  private WorkClaims() {}

  static synchronized void hold(WorkTables tables) {
    try {
      Path file = Files.createTempFile(folder(), NAME, ENDING);
      FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
      HELD.put(tables.prefix(), new Claim(file, channel));
      // Until it is locked the file is empty, and so says nothing.
      channel.lock();
      channel.write(UTF_8.encode(place(tables) + tables.prefix()));
    } catch (IOException e) {
      System.err.println("If this run is killed, its work tables will stay: " + e);
    }
  }

  /** Leaves tables that could not be dropped to the next run. */
  static synchronized void release(WorkTables tables, boolean areDropped) {
    Claim claim = HELD.remove(tables.prefix());
    if (claim != null) {
      try {
        claim.channel().close();
        if (areDropped) {
          Files.deleteIfExists(claim.file());
        }
      } catch (IOException e) {
        // The next run finds no tables for it, and deletes it.
      }
    }
  }

  /** Drops what dead launchers of this machine left in the place of the given tables. */
  static synchronized void dropAbandonedBeside(WorkTables tables) {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder(), NAME + "*" + ENDING)) {
      for (Path file : files) {
        // Closing any channel to a file would lift our own lock on it.
        if (HELD.values().stream().noneMatch(claim -> claim.file().equals(file))) {
          dropIfAbandoned(file, tables);
        }
      }
    } catch (IOException e) {
      // Without the folder, there is no proof.
    }
  }

  private static void dropIfAbandoned(Path file, WorkTables ours) {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      if (channel.tryLock() != null) {
        String text = new String(Channels.newInputStream(channel).readNBytes(LONGEST_TEXT), UTF_8);
        Matcher claim = Pattern.compile(place(ours) + "(" + WorkTables.PREFIX + ")").matcher(text);
        if (claim.matches()
            && new WorkTables(ours.database(), ours.schema(), claim.group(1)).drop(true)) {
          Files.delete(file);
        }
      }
    } catch (IOException | OverlappingFileLockException e) {
      // It is another user's, in use, or gone.
    }
  }

  /** The database, account and schema. It is a digest, as a URL may hold a password. */
  private static String place(WorkTables tables) {
    Login login = tables.database().login();
    return Hashing.sha256()
            .hashString(
                String.join(
                    "\n",
                    login.url(),
                    login.properties().getOrDefault("user", ""),
                    tables.schema().schema()),
                UTF_8)
        + " ";
  }

  private static Path folder() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }
}
