package io.mainbeam.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Function;

/** What every storage must do, whatever it is underneath. */
public final class StorageContract {
  private StorageContract() {}

  public static void check(FileStore files, String folder) throws IOException {
    String root = files.absolute(folder) + "/";
    for (String name :
        List.of(
            "a1.csv",
            "a2.csv",
            "a3.csv",
            "a4.csv",
            "b [1] é.csv",
            "deep/a5.csv",
            "deep/er/a6.csv",
            ".mainbeam-run/a7.csv")) {
      files.write(root + name, "0123456789");
    }
    files.create(root + "empty").close();
    Function<List<FileInfo>, List<String>> names =
        found -> found.stream().map(file -> file.path().substring(root.length())).toList();

    assertThat(names.apply(files.match(root + "a*.csv")))
        .containsExactly("a1.csv", "a2.csv", "a3.csv", "a4.csv");
    assertThat(names.apply(files.match(root + "a[13].cs?"))).containsExactly("a1.csv", "a3.csv");
    assertThat(names.apply(files.match(root + "*/a*"))).containsExactly("deep/a5.csv");
    assertThat(names.apply(files.match(root + "**/a*")))
        .containsExactly("deep/a5.csv", "deep/er/a6.csv");
    assertThat(names.apply(files.match(root + "b [1] é.csv"))).containsExactly("b [1] é.csv");
    assertThat(files.match(root + "deep")).isEmpty();
    assertThat(files.match(root + "none/*")).isEmpty();
    assertThat(names.apply(files.children(root + "deep")))
        .containsExactly("deep/a5.csv", "deep/er");
    assertThat(names.apply(files.list(root, "b ["))).containsExactly("b [1] é.csv");
    assertThat(files.find(root + "deep").map(FileInfo::isFolder)).contains(true);
    assertThat(files.find(root + "b [1] é.csv").map(FileInfo::size)).contains(10L);
    assertThat(files.find(root + "empty").map(FileInfo::size)).contains(0L);
    assertThat(files.find(root + "none")).isEmpty();

    assertThat(read(files, root + "a1.csv", 7)).isEqualTo("789");
    assertThat(read(files, root + "a1.csv", 10)).isEmpty();
    assertThat(read(files, root + "empty", 0)).isEmpty();
    assertThatThrownBy(() -> read(files, root + "none", 0))
        .isInstanceOf(FileNotFoundException.class);

    files.write(root + "deep/er/new", "new");
    files.rename(
        List.of(root + "deep/er/new", root + "a2.csv"),
        List.of(root + "a1.csv", root + "moved/a2.csv"));
    assertThat(read(files, root + "a1.csv", 0)).isEqualTo("new");
    files.preserve(List.of(root + "a1.csv"), List.of(root + "moved/backup"));
    files.write(root + "moved/next", "next");
    files.rename(List.of(root + "moved/next"), List.of(root + "a1.csv"));
    assertThat(read(files, root + "moved/backup", 0)).isEqualTo("new");
    assertThat(names.apply(files.children(root, "de"))).containsExactly("deep");
    files.delete(List.of(root + "a3.csv", root + "none"));
    files.deleteFolder(root + "deep/er");
    assertThat(names.apply(files.match(root + "**a?.csv")))
        .containsExactly("a1.csv", "a4.csv", "deep/a5.csv", "moved/a2.csv");
  }

  public static String read(FileStore files, String path, long offset) throws IOException {
    try (InputStream in = files.open(path, offset)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
