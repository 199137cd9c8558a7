package io.mainbeam.connector.excel;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/** Opens the kinds of workbook that are zip archives. */
final class Archives {
  private static final long LARGEST_SHEET_MEGABYTES = 2048;
  private static final long LARGEST_TABLE_MEGABYTES = 256;
  private static final String ODS_CONTENT = "content.xml";

  private Archives() {}

  static Workbook open(byte[] bytes) throws IOException {
    ZipFile archive =
        ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes)).get();
    long left = LARGEST_SHEET_MEGABYTES << 20;
    // The sizes that an archive states may be false, so each part is measured.
    for (ZipArchiveEntry entry : Collections.list(archive.getEntries())) {
      boolean isStreamed =
          entry.getName().contains("worksheets/") || entry.getName().equals(ODS_CONTENT);
      long most = Math.min(left, isStreamed ? left : LARGEST_TABLE_MEGABYTES << 20);
      try (InputStream part = archive.getInputStream(entry)) {
        long size =
            entry.getSize() > most
                ? entry.getSize()
                : ByteStreams.exhaust(ByteStreams.limit(part, most + 1));
        if (size > most) {
          throw new IOException(
              "unpacked, it passes the limit of %s MB, or of %s MB for a part that is no sheet"
                  .formatted(LARGEST_SHEET_MEGABYTES, LARGEST_TABLE_MEGABYTES));
        }
        left -= size;
      }
    }
    if (archive.getEntry(ODS_CONTENT) != null) {
      return new OdsWorkbook(archive, archive.getEntry(ODS_CONTENT));
    }
    return new XlsxWorkbook(archive);
  }
}
