package io.mainbeam.connector.file;

import com.google.common.base.Strings;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The paths that a {@link NamedFileSink} writes. */
public sealed interface OutputPaths extends Serializable {
  /** The first path, or a description if rows give the paths. */
  String target();

  /** Whether the last column holds each row's path. */
  boolean hasPathColumn();

  /** The directories that are known before launch. */
  List<String> resolveDirectories(FileStore files) throws IOException;

  /** Lists the output's existing files, as far as the settings determine their names. */
  List<String> listParts(FileStore files, int newFileCount) throws IOException;

  /** One file. */
  record Single(String target) implements OutputPaths {
    @Override
    public boolean hasPathColumn() {
      return false;
    }

    @Override
    public List<String> resolveDirectories(FileStore files) throws IOException {
      return List.of(FileStore.folderOf(files.canonical(target)));
    }

    @Override
    public List<String> listParts(FileStore files, int newFileCount) throws IOException {
      String resolved = files.canonical(target);
      return newFileCount == 0 && files.find(resolved).filter(file -> !file.isFolder()).isPresent()
          ? List.of(resolved)
          : List.of();
    }
  }

  /** Files of one directory, numbered without gaps. */
  record Numbered(OutputNames.Series series, boolean hasPathColumn) implements OutputPaths {
    @Override
    public String target() {
      return series.pathOf(0);
    }

    @Override
    public List<String> resolveDirectories(FileStore files) throws IOException {
      return List.of(FileStore.folderOf(target()), FileStore.folderOf(files.canonical(target())));
    }

    /**
     * It stops at the first gap after the new files, as sales_2024.csv is no part of sales_0.csv.
     */
    @Override
    public List<String> listParts(FileStore files, int newFileCount) throws IOException {
      String prefix =
          FileStore.nameOf(Strings.commonPrefix(target(), series.pathOf(Integer.MAX_VALUE)));
      Set<String> existing =
          files.list(FileStore.folderOf(target()), prefix).stream()
              .map(FileInfo::name)
              .collect(Collectors.toSet());
      List<String> parts = new ArrayList<>();
      for (int index = 0; ; index++) {
        String path = series.pathOf(index);
        if (existing.contains(FileStore.nameOf(path))) {
          parts.add(path);
        } else if (index >= newFileCount) {
          return parts;
        }
      }
    }
  }

  /** Files that a field names. */
  record FromField(String target) implements OutputPaths {
    @Override
    public boolean hasPathColumn() {
      return true;
    }

    @Override
    public List<String> resolveDirectories(FileStore files) {
      return List.of();
    }

    @Override
    public List<String> listParts(FileStore files, int newFileCount) {
      return List.of();
    }
  }
}
