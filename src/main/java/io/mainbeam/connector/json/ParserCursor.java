package io.mainbeam.connector.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.mainbeam.value.ByteSink;
import java.io.IOException;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/** Walks over any JSON that Jackson reads. */
final class ParserCursor implements JsonCursor {
  private final JsonParser parser;
  private @Nullable MemberName guessed;

  ParserCursor(JsonParser parser) {
    this.parser = parser;
  }

  @Override
  public JsonKind next(@Nullable MemberName guess) throws IOException {
    guessed = guess;
    parser.nextValue();
    return kind();
  }

  JsonKind kind() {
    JsonToken token = parser.currentToken();
    if (token == null) {
      return JsonKind.NONE;
    }
    return switch (token) {
      case START_OBJECT -> JsonKind.OBJECT;
      case START_ARRAY -> JsonKind.ARRAY;
      case VALUE_STRING -> JsonKind.TEXT;
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> JsonKind.NUMBER;
      case VALUE_TRUE, VALUE_FALSE -> JsonKind.BOOLEAN;
      case VALUE_NULL -> JsonKind.NULL;
      case END_OBJECT, END_ARRAY, FIELD_NAME, VALUE_EMBEDDED_OBJECT, NOT_AVAILABLE -> JsonKind.NONE;
    };
  }

  @Override
  public boolean wasGuessed() throws IOException {
    return guessed != null && guessed.text().equals(name());
  }

  @Override
  public String name() throws IOException {
    return parser.currentName();
  }

  @Override
  public void skip() throws IOException {
    parser.skipChildren();
  }

  @Override
  public void copyTo(ByteSink out) throws IOException {
    out.putText(parser.currentToken().isStructStart() ? compact() : parser.getText());
  }

  // Jackson's own copy would round numbers to doubles.
  private String compact() throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JsonDocuments.FACTORY.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = parser.currentToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (token.isNumeric()) {
          copy.writeNumber(parser.getText());
        } else {
          copy.copyCurrentEvent(parser);
        }
      } while (depth > 0 && parser.nextToken() != null);
    }
    return text.toString();
  }
}
