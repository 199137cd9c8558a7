package io.mainbeam.files;

import java.io.Serializable;

/**
 * A file or folder that exists, by its absolute path or URI, which has no closing slash.
 *
 * @param modified in milliseconds of the epoch; 0 where the store does not know
 */
public record FileInfo(String path, long size, long modified, boolean isFolder)
    implements Serializable {
  private static final long NEVER = Long.MIN_VALUE;

  /**
   * An entry that tells nothing of itself, such as a link that leads nowhere. No reader takes it
   * for empty.
   */
  public static FileInfo unknown(String path) {
    return new FileInfo(path, 1, NEVER, false);
  }

  /** If not, its size and time mean nothing. */
  public boolean isKnown() {
    return modified != NEVER;
  }

  public String name() {
    return FileStore.nameOf(path);
  }
}
