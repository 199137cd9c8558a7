package io.mainbeam.connector.xml;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.FIELD_NOT_FOUND;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.mainbeam.connector.file.DocumentInput;
import io.mainbeam.connector.file.FileField;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.Settings;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.Texts;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Hop's "Get data from XML": a row for each node that an XPath finds. */
@Summary(
    name = "Get data from XML",
    note =
        "Nothing outside a document is read, so external entities, validation and \"Read source as"
            + " URL\" are refused.")
record GetXmlData(DocumentInput input, Content content) implements Transform {
  /** Stands for the value of an earlier field. */
  private static final Pattern TOKEN = Pattern.compile("@_([^-]+)-");

  record Content(
      @JsonProperty("loopxpath") String loopPath,
      String prunePath,
      @JsonProperty("encoding") String encoding,
      boolean validating,
      @JsonProperty("usetoken") boolean usesTokens,
      @JsonProperty("ignorecomments") boolean ignoresComments) {}

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static GetXmlData of(JsonNode settings) {
    return new GetXmlData(DocumentInput.of(settings), Settings.read(settings, Content.class));
  }

  @Override
  public boolean reportsErrorField() {
    return input.origin().inField();
  }

  @Override
  public Outputs bind(BindContext context) {
    if (content.validating()) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "validating XML (validating) is not supported, as it reads schemas from outside the"
                  + " document")
          .withFix("turn it off");
    }
    if (content.loopPath().isBlank()) {
      throw new MainBeamException(BAD_SETTING, "it needs a loop XPath")
          .withFix("set one such as /orders/order");
    }
    Variables variables = context.variables();
    XmlPaths paths =
        new XmlPaths(
            absolute(variables.resolve(content.loopPath())),
            content.prunePath().isBlank() || input.origin().inField()
                ? ""
                : absolute(variables.resolve(content.prunePath())),
            IntStream.range(0, input.fields().size())
                .mapToObj(place -> cell(variables, place))
                .toList(),
            content.ignoresComments(),
            resolveEncoding(variables));
    // Starting compiles the paths, so that a wrong one is reported before launch.
    paths.start(new int[0]);
    return input.bind(
        context,
        new DocumentInput.Reading(
            paths,
            (field, cell) -> field.read(cell, field.format(context.conventions())),
            "GetXMLData001",
            "GetXMLData002",
            true));
  }

  /** Hop's default is UTF-8, whatever the platform's is. */
  private String resolveEncoding(Variables variables) {
    boolean readsText = input.origin().inField() && !input.origin().namesFile();
    String name = readsText ? "" : variables.resolveFully(content.encoding()).strip();
    return (name.isEmpty() ? StandardCharsets.UTF_8 : Texts.charset(name)).name();
  }

  private XmlPaths.Cell cell(Variables variables, int place) {
    FileField field = input.fields().get(place);
    String path = variables.resolve(field.path());
    int last = path.lastIndexOf('/') + 1;
    if (field.elementType().toLowerCase(Locale.ROOT).startsWith("attribut")
        && !path.startsWith("@", last)) {
      path = path.substring(0, last) + "@" + path.substring(last);
    }
    // A token becomes an XPath variable, so that a value is never read as part of the path.
    String bound =
        content.usesTokens()
            ? TOKEN
                .matcher(path)
                .replaceAll(token -> "\\$" + XmlPaths.VARIABLE + earlier(token.group(1), place))
            : path;
    return new XmlPaths.Cell(bound, field.resultType().equalsIgnoreCase("singlenode"));
  }

  private int earlier(String name, int before) {
    return IntStream.range(0, before)
        .filter(place -> input.fields().get(place).name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() ->
            new MainBeamException(
                    FIELD_NOT_FOUND,
                    "the token %s names no earlier field".formatted(MainBeamException.quote(name)))
                .withFix("list that field first"));
  }

  private static String absolute(String path) {
    return path.startsWith("/") ? path : "/" + path;
  }
}
