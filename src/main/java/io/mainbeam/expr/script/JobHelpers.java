package io.mainbeam.expr.script;

import com.google.common.io.Files;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.function.Encodings;
import io.mainbeam.expr.function.FileFunctions;
import io.mainbeam.files.FileInfo;
import io.mainbeam.files.FileStore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/** Hop's helpers that reach the job: its variables, rows, log and files. */
record JobHelpers(ScriptTransform transform, JavaScript scripts, DateHelpers dates) {
  @Nullable Helper named(String name) {
    return switch (name) {
      case "getPipelineName" -> Helper.of(0, 0, given -> transform.surroundings().pipeline());
      case "getVariable" ->
          new Helper(
              2,
              2,
              1,
              null,
              given ->
                  transform.getVariable(
                      given.text(0), given.value(1) == null ? null : given.text(1)));
      case "getEnvironmentVar" ->
          Helper.of(1, 1, given -> transform.getVariable(given.text(0), ""));
      case "resolveVariable" -> Helper.of(1, 1, given -> transform.resolve(given.text(0)));
      case "setVariable" ->
          action(3, 3, given -> transform.setVariable(given.text(0), given.text(1)));
      case "getProcessCount" ->
          Helper.of(1, 1, given -> (double) count(given.text(0).toLowerCase(Locale.ROOT)));
      case "getInputRowMeta" -> Helper.of(0, 0, given -> transform.getInputRowMeta());
      case "getOutputRowMeta" -> Helper.of(0, 0, given -> transform.getOutputRowMeta());
      case "createRowCopy" ->
          Helper.of(
              1,
              1,
              given ->
                  Arrays.copyOf(
                      array(ScriptableObject.getProperty(given.scope(), "row")),
                      Math.max(
                          transform.getOutputRowMeta().size(), (int) Math.round(given.number(0)))));
      case "putRow" ->
          action(
              1, 1, given -> transform.putRow(transform.getOutputRowMeta(), array(given.value(0))));
      // Only the levels basic, error and minimal show at Hop's usual log level.
      case "writeToLog" ->
          action(
              1,
              2,
              given -> {
                if (given.count() == 2
                    && Set.of("b", "e", "m").contains(given.text(0).toLowerCase(Locale.ROOT))) {
                  transform.logBasic(given.text(1));
                }
              });
      case "print", "println", "Alert" ->
          action(0, Helper.ANY, given -> transform.logBasic(String.join("", given.textsFrom(0))));
      case "LoadScriptFromTab" ->
          action(0, Helper.ANY, given -> given.textsFrom(0).forEach(tab -> load(tab, given)));
      default -> ofFile(name);
    };
  }

  private @Nullable Helper ofFile(String name) {
    FileStore files = transform.surroundings().files();
    return switch (name) {
      case "fileExists", "isFile" ->
          Helper.of(
              1,
              1,
              given ->
                  files
                      .find(files.resolve(given.text(0)))
                      .filter(file -> !file.isFolder())
                      .isPresent());
      case "isFolder" ->
          Helper.of(
              1,
              1,
              given ->
                  files.find(files.resolve(given.text(0))).filter(FileInfo::isFolder).isPresent());
      case "getFileSize" -> Helper.of(1, 1, given -> (double) file(given).size());
      case "getShortFilename" -> Helper.of(1, 1, given -> file(given).name());
      case "getFileExtension" ->
          Helper.of(1, 1, given -> Files.getFileExtension(file(given).name()));
      case "getParentFoldername" ->
          Helper.of(
              1, 1, given -> FileStore.folderOf(file(given).path()).replaceFirst("(?<=.)/$", ""));
      case "getLastModifiedTime" ->
          Helper.of(
              2,
              2,
              given ->
                  dates.format(
                      Date.from(Instant.ofEpochMilli(file(given).modified())), given.textsFrom(1)));
      case "loadFileContent" ->
          Helper.of(
              1,
              2,
              given ->
                  Literal.evaluate(
                          Encodings.toText(
                              new FileFunctions(files, true).content(Literal.of(given.text(0))),
                              given.count() == 2
                                  ? given.text(1)
                                  : transform.surroundings().conventions().charset()))
                      .value());
      default -> null;
    };
  }

  private FileInfo file(Helper.Given given) throws IOException {
    FileStore files = transform.surroundings().files();
    return files
        .find(files.resolve(given.text(0)))
        .orElseThrow(() ->
            new FileNotFoundException(
                "there is no file " + MainBeamException.quote(given.text(0))));
  }

  private long count(String kind) {
    return switch (kind) {
      case "r" -> transform.read;
      case "w" -> transform.written;
      case "e" -> transform.rejected;
      default -> 0;
    };
  }

  private void load(String name, Helper.Given given) {
    JavaScript.Tab tab =
        scripts.tabs().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "there is no tab called " + MainBeamException.quote(name)));
    Context context = Context.getCurrentContext();
    Scripts.compile(context, tab).exec(context, ScriptableObject.getTopLevelScope(given.scope()));
  }

  private static @Nullable Object[] array(@Nullable Object value) {
    return (Object[]) Context.jsToJava(value, Object[].class);
  }

  private static Helper action(int fewest, int most, Consumer<Helper.Given> body) {
    return Helper.unguarded(
        fewest,
        most,
        given -> {
          body.accept(given);
          return Undefined.instance;
        });
  }
}
