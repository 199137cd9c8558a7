package io.mainbeam.connector.file;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static java.util.stream.Collectors.joining;

import io.mainbeam.connector.file.FileOutput.NewFile;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Secrets;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import io.mainbeam.files.FileTransaction;
import io.mainbeam.files.Staging;
import io.mainbeam.plan.CommitContext;
import io.mainbeam.plan.Label;
import io.mainbeam.plan.PreparedCommit;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Commits all file outputs of a run in one {@link FileTransaction}. */
public final class FileCommit implements PreparedCommit {
  private record Output(Label label, FileOutput output, Map<Directory, List<Target>> targets) {}

  /** {@code path} is the new file's, with symbolic links resolved. */
  private record Target(NewFile file, String path) {}

  /** {@code label} is that of the first output in the directory. */
  private record Directory(Label label, Staging staging) {}

  private interface Step {
    void run() throws IOException;
  }

  private final FileStore files;
  private final CommitContext context;
  private final FileTransaction transaction;
  private final InputFiles inputs;
  private final List<Output> outputs = new ArrayList<>();

  /** The keys of both maps are identities. */
  private final SortedMap<String, Directory> directories = new TreeMap<>();

  private final Map<String, Label> changedFiles = new HashMap<>();
  private boolean isIncomplete;

  private FileCommit(FileStore files, CommitContext context) {
    this.files = files;
    this.context = context;
    transaction = new FileTransaction(files);
    inputs = new InputFiles(files, context.inputs());
  }

  /** Adds an output to the run's commit. */
  public static void register(FileStore files, CommitContext context, FileOutput output) {
    FileCommit commit =
        context.registerShared(
            FileCommit.class, FileCommit.class, () -> new FileCommit(files, context));
    runStep(context.label(), output.target(), () -> commit.add(output));
  }

  @Override
  public Phase phase() {
    return Phase.FILE;
  }

  @Override
  public String describe() {
    String targets = outputs.stream().map(each -> each.output().target()).collect(joining(", "));
    return isIncomplete
        ? targets + " (possibly in part; the next run to the same directories recovers them)"
        : targets;
  }

  @Override
  public void finishPrepare() {
    if (directories.isEmpty()) {
      return;
    }
    for (Directory directory : directories.values()) {
      String path = directory.staging().directory();
      runStep(directory.label(), "to " + path, () -> transaction.lock(directory.staging()));
    }
    runSharedStep(transaction::resumeCommitted);
    if (!transaction.isCommitted()) {
      outputs.forEach(each -> runStep(each.label(), each.output().target(), () -> stage(each)));
      runSharedStep(() -> transaction.prepare(context.hasCommit(Phase.DATABASE)));
    }
  }

  @Override
  public void commit() {
    if (!directories.isEmpty()) {
      runSharedStep(transaction::commit);
    }
  }

  @Override
  public boolean rollBack() {
    try {
      transaction.rollBack();
      return !transaction.isCommitted();
    } catch (IOException | MainBeamException e) {
      isIncomplete = true;
      return false;
    }
  }

  @Override
  public void release() {
    try {
      transaction.release(outputs.stream().anyMatch(each -> each.output().appends()));
    } catch (IOException | MainBeamException e) {
      System.err.println(
          Secrets.redact(
              "warning: committed %s, but a marker or hidden files may remain until the next run: %s"
                  .formatted(describe(), e.getMessage())));
    }
  }

  private void add(FileOutput output) throws IOException {
    Map<Directory, List<Target>> targets = new LinkedHashMap<>();
    for (NewFile file : output.files()) {
      String path = resolveTarget(files, file.path());
      if (!output.appends()) {
        inputs.checkNotRead(file.path());
      }
      Label other = changedFiles.putIfAbsent(files.identify(path), context.label());
      if (other != null) {
        throw new MainBeamException(
                BAD_SETTING,
                "%s also writes %s, and one would replace the other's rows".formatted(other, path))
            .withFix("give each file its own name, or send both hops to one output");
      }
      targets
          .computeIfAbsent(addDirectory(FileStore.folderOf(path)), directory -> new ArrayList<>())
          .add(new Target(file, path));
    }
    for (String directory : output.directories()) {
      // An output without files does not create its directory.
      if (!targets.isEmpty() || files.find(directory).isPresent()) {
        addDirectory(directory);
      }
    }
    outputs.add(new Output(context.label(), output, targets));
  }

  /** Follows symbolic links, and fails if no regular file can have the path. */
  public static String resolveTarget(FileStore files, String path) {
    try {
      String resolved = files.canonical(path);
      files.checkTarget(resolved);
      return resolved;
    } catch (IOException e) {
      throw FileStore.failure("write", path, e);
    }
  }

  private Directory addDirectory(String path) throws IOException {
    Directory directory =
        new Directory(context.label(), new Staging(files, context.runId(), files.canonical(path)));
    return directories.computeIfAbsent(identifyDirectory(path), identity -> directory);
  }

  private String identifyDirectory(String path) throws IOException {
    return FileStore.join(files.identify(path), "");
  }

  private void stage(Output output) throws IOException {
    List<String> earlierParts =
        output.output().appends() ? List.of() : output.output().earlierParts().list();
    for (Map.Entry<Directory, List<Target>> group : output.targets().entrySet()) {
      Staging staging = group.getKey().staging();
      List<String> names =
          group.getValue().stream().map(target -> FileStore.nameOf(target.path())).toList();
      Map<String, Long> sizes = new HashMap<>();
      for (FileInfo existing : files.listNamed(staging.directory(), names)) {
        sizes.put(existing.name(), existing.size());
      }
      Set<String> parts = staging.listNames();
      for (Target target : group.getValue()) {
        String name = FileStore.nameOf(target.path());
        boolean exists = sizes.containsKey(name);
        String predecessor =
            exists ? target.path() : earlierParts.stream().findFirst().orElse(null);
        String part = target.file().part();
        String staged;
        if (part != null && parts.contains(FileStore.nameOf(part))) {
          staged = staging.resolve(FileStore.nameOf(part));
          inheritPermissions(predecessor, staged);
        } else {
          staged = staging.createPath();
          long keptBytes = output.output().appends() ? sizes.getOrDefault(name, 0L) : 0;
          write(target, keptBytes, predecessor, staged);
        }
        transaction.put(staging, FileStore.nameOf(staged), name, exists);
      }
    }
    for (String path : earlierParts) {
      deleteEarlierPart(output.label(), path);
    }
  }

  private void write(Target target, long keptBytes, @Nullable String predecessor, String staged)
      throws IOException {
    OutputStream stream = files.create(staged);
    try (stream) {
      inheritPermissions(predecessor, staged);
      target.file().content().write(keptBytes, stream);
    } catch (FileNotFoundException e) {
      throw Staging.missingPart(target.path(), e);
    }
  }

  private void inheritPermissions(@Nullable String predecessor, String staged) throws IOException {
    if (predecessor != null) {
      files.copyPermissions(predecessor, staged);
    }
  }

  private void deleteEarlierPart(Label label, String path) throws IOException {
    if (changedFiles.putIfAbsent(files.identify(path), label) == null) {
      inputs.checkNotRead(path);
      Directory directory = directories.get(identifyDirectory(FileStore.folderOf(path)));
      if (directory == null) {
        throw new IOException("another run has created %s during this commit".formatted(path));
      }
      transaction.delete(directory.staging(), FileStore.nameOf(path));
    }
  }

  private void runSharedStep(Step step) {
    runStep(outputs.get(0).label(), describe(), step);
  }

  private static void runStep(Label label, String target, Step step) {
    label.blame(() -> {
      try {
        step.run();
      } catch (IOException e) {
        throw FileStore.failure("publish", target, e);
      }
    });
  }
}
