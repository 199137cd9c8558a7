package io.mainbeam.connector.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.databind.JsonNode;
import io.mainbeam.connector.file.DocumentInput;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import org.jspecify.annotations.Nullable;

/** Hop's "JSON normalize input": a row for each record, whose nested values have flat names. */
@Summary(
    name = "JSON normalize input",
    note =
        "Streams a file of any size if the record path is plain. \"Read source as URL\" is"
            + " refused.")
record JsonNormalizeInput(DocumentInput input, Content content) implements Transform {
  record Content(
      String recordPath,
      String fieldSeparator,
      @Nullable Integer maxFlattenDepth,
      String arrayHandling,
      String beyondDepthBehavior,
      @Nullable Boolean ignoreMissingField) {
    Flattening flattening() {
      return new Flattening(
          fieldSeparator.isEmpty() ? "." : fieldSeparator,
          requireNonNullElse(maxFlattenDepth, -1),
          choose("arrayHandling", arrayHandling, Flattening.ForArrays.STRINGIFY),
          choose("beyondDepthBehavior", beyondDepthBehavior, Flattening.BeyondDepth.STRINGIFY));
    }

    private static <E extends Enum<E>> E choose(String setting, String code, E usual) {
      return code.isEmpty() ? usual : Settings.choose(setting, code, usual.getDeclaringClass());
    }
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static JsonNormalizeInput of(JsonNode settings) {
    return new JsonNormalizeInput(
        DocumentInput.of(settings), Settings.read(settings, Content.class));
  }

  @Override
  public Outputs bind(BindContext context) {
    Variables variables = context.variables();
    FlatRecords records =
        new FlatRecords(
            content.recordPath().isEmpty()
                ? "$"
                : JsonDocuments.resolvePath(content.recordPath(), variables),
            content.flattening(),
            input.fields().stream().map(field -> variables.resolve(field.path())).toList(),
            JsonCells.marks(input.fields()),
            requireNonNullElse(content.ignoreMissingField(), true));
    TreeDocuments.compile(records.recordPath());
    return input.bind(
        context,
        new DocumentInput.Reading(
            records,
            (field, cell) -> JsonCells.convert(field, cell, context.conventions()),
            errorCode(),
            errorCode(),
            false));
  }
}
