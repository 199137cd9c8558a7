package io.mainbeam.connector.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.mainbeam.connector.file.DocumentFile;
import io.mainbeam.connector.file.DocumentFormat;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.Variables;
import io.mainbeam.plan.Expander;
import io.mainbeam.value.Texts;
import io.mainbeam.value.Vector;
import java.io.IOException;
import java.io.InputStream;

/** Parses JSON as leniently as Hop does. Several values in a row are a document each. */
abstract class JsonDocuments implements DocumentFormat.Parser {
  static final int DEEPEST = 500;
  private static final int LONGEST_TEXT = 20_000_000;
  private static final byte[] EMPTY_OBJECT = {'{', '}'};

  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxStringLength(LONGEST_TEXT)
                  .build())
          .build();

  /** Reads the value that the parser stands at. */
  abstract void readDocument(JsonParser parser, Expander.Output out) throws IOException;

  @Override
  public void read(DocumentFile file, Expander.Output out) throws IOException {
    try (InputStream bytes = file.open()) {
      readAll(FACTORY.createParser(bytes), out);
    }
  }

  /** As in Hop, null is an object with nothing in it. */
  @Override
  public void read(Vector texts, int row, Expander.Output out) throws IOException {
    if (Texts.isBlank(texts.heap(), texts.start(row), texts.end(row))) {
      read(EMPTY_OBJECT, 0, EMPTY_OBJECT.length, out);
    } else {
      read(texts.heap(), texts.start(row), texts.length(row), out);
    }
  }

  void read(byte[] text, int start, int length, Expander.Output out) throws IOException {
    readAll(FACTORY.createParser(text, start, length), out);
  }

  /** Expands the variables in a JSON path, where {@code $[} starts no hexadecimal code. */
  static String resolvePath(String path, Variables variables) {
    return variables.resolve(path.replace("$[", "$.["));
  }

  static DocumentFormat.Malformed missing(String path, String setting) {
    return new DocumentFormat.Malformed(
        "nothing is at the path " + MainBeamException.quote(path),
        "correct the path, or turn on \"%s\"".formatted(setting));
  }

  private void readAll(JsonParser parser, Expander.Output out) throws IOException {
    try (parser) {
      while (parser.nextToken() != null) {
        readDocument(parser, out);
      }
    } catch (StreamConstraintsException e) {
      throw new DocumentFormat.Malformed(
          "it passes a limit: %s levels of nesting, %s characters in a text or 1000 digits in a number"
              .formatted(DEEPEST, LONGEST_TEXT),
          "flatten or split the document");
    } catch (JsonProcessingException e) {
      JsonLocation where = requireNonNullElse(e.getLocation(), JsonLocation.NA);
      throw new DocumentFormat.Malformed(
          "it is not valid JSON at line %s, column %s: %s"
              .formatted(
                  where.getLineNr(),
                  where.getColumnNr(),
                  e.getOriginalMessage()
                      .replaceFirst("(?s)( ?\\((for|start marker)|: (enable|maybe)).*", "")),
          "correct the document there; it must be UTF-8, UTF-16 or UTF-32");
    }
  }
}
