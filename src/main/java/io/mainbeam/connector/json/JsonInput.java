package io.mainbeam.connector.json;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.mainbeam.connector.file.DocumentInput;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.Settings;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import org.jspecify.annotations.Nullable;

/** Hop's "JSON input". */
@Summary(
    name = "JSON input",
    note = "Also reads a document on each line. \"Read source as URL\" is refused.")
record JsonInput(DocumentInput input, Content content) implements Transform {
  record Content(
      @JsonProperty("ignoreMissingPath") boolean ignoresMissing,
      @JsonProperty("defaultPathLeafToNull") @Nullable Boolean missingLeafIsNull) {}

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static JsonInput of(JsonNode settings) {
    return new JsonInput(DocumentInput.of(settings), Settings.read(settings, Content.class));
  }

  @Override
  public Outputs bind(BindContext context) {
    if ("N".equalsIgnoreCase(context.variables().get("HOP_JSON_INPUT_INCLUDE_NULLS"))) {
      throw new MainBeamException(NOT_SUPPORTED, "HOP_JSON_INPUT_INCLUDE_NULLS=N is not supported")
          .withFix("unset it, and filter the rows of nulls out");
    }
    JsonPaths paths =
        new JsonPaths(
            input.fields().stream()
                .map(field -> JsonDocuments.resolvePath(field.path(), context.variables()))
                .toList(),
            JsonCells.marks(input.fields()),
            content.ignoresMissing(),
            requireNonNullElse(content.missingLeafIsNull(), true));
    // Starting compiles the paths, so that a wrong one is reported before launch.
    paths.start(new int[0]);
    return input.bind(
        context,
        new DocumentInput.Reading(
            paths,
            (field, cell) -> JsonCells.convert(field, cell, context.conventions()),
            errorCode(),
            errorCode(),
            false));
  }
}
