package io.mainbeam.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.mainbeam.error.MainBeamException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Exclusive leases on directories, on any storage with consistent listings. A contender creates its
 * own lock file and then lists the directory: of two contenders, at least one sees the other and
 * backs off. Each lock file contains the path of the holder's first, which alone is renewed.
 */
public final class DirectoryLocks implements AutoCloseable {
  private static final String PREFIX = FileStore.HIDDEN + "lock-v1-";
  private static final Duration RENEWAL_INTERVAL = Duration.ofSeconds(10);
  private static final Duration LEASE_DURATION = Duration.ofMinutes(2);
  private static final Duration ACQUIRE_TIMEOUT = Duration.ofHours(1);
  private static final long MIN_BACKOFF_MILLIS = 20;
  private static final long MAX_BACKOFF_MILLIS = 2000;

  private final FileStore files;
  private final String name = PREFIX + ProcessIdentity.createId();
  private final List<String> lockFiles = new ArrayList<>();
  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("mainbeam-lease").build());
  private volatile long renewedAtMillis;

  public DirectoryLocks(FileStore files) {
    this.files = files;
  }

  /** Blocks until the directory is locked. To avoid deadlock, callers lock in sorted order. */
  public void acquire(String directory) throws IOException {
    String lockFile = FileStore.join(directory, name);
    long deadline = System.currentTimeMillis() + ACQUIRE_TIMEOUT.toMillis();
    for (long backoff = MIN_BACKOFF_MILLIS; ; backoff = Math.min(2 * backoff, MAX_BACKOFF_MILLIS)) {
      Optional<String> holder = tryAcquire(directory, lockFile);
      if (holder.isEmpty()) {
        return;
      }
      if (System.currentTimeMillis() > deadline) {
        throw new IOException(
            "timed out after %s minutes waiting for the lock %s of another run"
                .formatted(ACQUIRE_TIMEOUT.toMinutes(), holder.get()));
      }
      try {
        Thread.sleep(ThreadLocalRandom.current().nextLong(backoff / 2, backoff));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted while waiting for the lock " + holder.get());
      }
    }
  }

  /** Fails if renewal has stalled for so long that another run could soon take the locks. */
  public void verifyHeld() throws IOException {
    if (!isHeld()) {
      throw new IOException("the lease of the lock %s has expired".formatted(name));
    }
  }

  /** Releases all locks. It never throws. */
  @Override
  public synchronized void close() {
    renewer.shutdown();
    Lists.reverse(lockFiles).forEach(this::deleteQuietly);
    lockFiles.clear();
  }

  /** Returns the lock file of the current holder, or empty if the lock was acquired. */
  private Optional<String> tryAcquire(String directory, String lockFile) throws IOException {
    long startMillis = System.currentTimeMillis();
    boolean isAcquired = false;
    try {
      write(lockFile, lockFiles.isEmpty() ? lockFile : lockFiles.get(0));
      List<FileInfo> contenders = files.list(directory, PREFIX);
      // Ages are measured on the storage's clock, as the hosts' clocks may differ.
      long now =
          contenders.stream()
              .filter(file -> file.name().equals(name))
              .findFirst()
              .orElseThrow(() -> new IOException("the listing omits the new file " + lockFile))
              .modified();
      for (FileInfo contender : contenders) {
        if (!contender.name().equals(name)) {
          if (isLive(contender, now)) {
            return Optional.of(contender.path());
          }
          deleteQuietly(contender.path());
        }
      }
      add(lockFile, startMillis);
      isAcquired = true;
      return Optional.empty();
    } finally {
      if (!isAcquired) {
        deleteQuietly(lockFile);
      }
    }
  }

  private boolean isLive(FileInfo lockFile, long now) throws IOException {
    if (ProcessIdentity.hasExited(lockFile.name())) {
      return false;
    }
    long expiry = now - LEASE_DURATION.toMillis();
    if (lockFile.modified() > expiry) {
      return true;
    }
    try (InputStream in = files.open(lockFile.path(), 0)) {
      String renewedFile = new String(in.readAllBytes(), UTF_8);
      return renewedFile.endsWith(lockFile.name())
          && files.find(renewedFile).filter(file -> file.modified() > expiry).isPresent();
    } catch (FileNotFoundException released) {
      return false;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // close() cancels the task, which never throws.
  private synchronized void add(String lockFile, long createdAtMillis) {
    if (lockFiles.isEmpty()) {
      renewedAtMillis = createdAtMillis;
      long interval = RENEWAL_INTERVAL.toMillis();
      renewer.scheduleWithFixedDelay(this::renew, interval, interval, MILLISECONDS);
    }
    lockFiles.add(lockFile);
  }

  private synchronized void renew() {
    long startMillis = System.currentTimeMillis();
    try {
      if (!lockFiles.isEmpty() && isHeld()) {
        write(lockFiles.get(0), lockFiles.get(0));
        if (isHeld()) {
          renewedAtMillis = startMillis;
        }
      }
    } catch (IOException | MainBeamException e) {
      // The next renewal retries, and verifyHeld() reports a lease that has expired.
    }
  }

  private boolean isHeld() {
    return System.currentTimeMillis() - renewedAtMillis < LEASE_DURATION.toMillis() / 2;
  }

  private void write(String lockFile, String renewedFile) throws IOException {
    try (OutputStream out = files.create(lockFile)) {
      out.write(renewedFile.getBytes(UTF_8));
    }
  }

  private void deleteQuietly(String lockFile) {
    try {
      files.delete(List.of(lockFile));
    } catch (IOException | MainBeamException e) {
      // Its lease expires.
    }
  }
}
