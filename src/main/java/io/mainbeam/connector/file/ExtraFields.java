package io.mainbeam.connector.file;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Operand;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Projection;

/** The "Additional output fields" tab of Hop's readers: a name for each fact that is wanted. */
public record ExtraFields(
    @JsonProperty("shortFileFieldName") String shortName,
    @JsonProperty("extensionFieldName") String extension,
    @JsonProperty("pathFieldName") String folder,
    @JsonProperty("sizeFieldName") String size,
    @JsonProperty("hiddenFieldName") String hidden,
    @JsonProperty("lastModificationTimeFieldName") String modified,
    @JsonProperty("uriNameFieldName") String uri,
    @JsonProperty("rootUriNameFieldName") String rootUri) {
  public static final int TEXT_LENGTH = 100;
  private static final int SIZE_LENGTH = 9;

  public void addTo(FileRows rows, BindContext context) {
    FileColumns file = rows.file();
    rows.project(row -> {
      add(context, row, shortName, file.shortName(), TEXT_LENGTH);
      add(context, row, extension, file.extension(), TEXT_LENGTH);
      add(context, row, folder, file.folder(), TEXT_LENGTH);
      add(context, row, size, file.size(), SIZE_LENGTH);
      add(context, row, hidden, file.isHidden(), -1);
      add(context, row, modified, file.modified(), -1);
      add(context, row, uri, file.uri(), TEXT_LENGTH);
      add(context, row, rootUri, file.rootUri(), TEXT_LENGTH);
    });
  }

  /** Adds a field with its type's usual format, unless its name is blank. */
  public static void add(
      BindContext context, Projection row, String name, Expression value, int length) {
    if (!name.isBlank()) {
      row.add(
          context.variables().resolve(name),
          new Operand(value, context.conventions().format(value.type()).withSize(length, -1)));
    }
  }
}
