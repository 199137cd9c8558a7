package io.mainbeam.connector.json;

import static io.mainbeam.error.ErrorCode.BAD_VALUE;
import static io.mainbeam.value.ValueType.STRING;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.mainbeam.connector.file.TextContent;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Expression;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What Enhanced JSON output puts around a list of objects: an array, if needed, within a named
 * block.
 */
record Envelope(String blockName, boolean alwaysArray, boolean pretty) implements Serializable {
  /**
   * An object with the text before and after it, so that the pieces of a list join to its document.
   */
  Expression piece(Expression object, Expression number, Expression numberFromEnd) {
    TextContent.Frame list = frame(null);
    return Calls.strict(
        "json_piece",
        STRING,
        () ->
            (arguments, row, out) -> {
              boolean isFirst = arguments[1].getLong(row) == 1;
              boolean isLast = arguments[2].getLong(row) == 1;
              TextContent.Frame around = isFirst && isLast ? list.forOneRow() : list;
              out.bytes().putText(isFirst ? around.opening() : around.between());
              out.bytes()
                  .put(arguments[0].heap(), arguments[0].start(row), arguments[0].length(row));
              STRING.write(isLast ? around.closing() : "", out);
            },
        laidOut(object),
        number,
        numberFromEnd);
  }

  /** The text around and between the objects of a list. */
  TextContent.Frame frame(@Nullable String whenEmpty) {
    String name = blockName.isEmpty() ? "" : JsonTexts.MINIMAL.quote(blockName);
    String opening = name.isEmpty() ? "" : pretty ? "{\n  " + name + " : " : "{" + name + ":";
    String closing = name.isEmpty() ? "" : pretty ? "\n}" : "}";
    String gap = pretty ? " " : "";
    return new TextContent.Frame(
        "",
        opening + "[" + gap,
        "," + gap,
        gap + "]" + closing,
        whenEmpty,
        alwaysArray ? null : new TextContent.Frame("", opening, "", closing, whenEmpty));
  }

  /** An object as it stands in a list. */
  Expression laidOut(Expression object) {
    return pretty
        ? Calls.boxed("json_layout", STRING, arguments -> indent((String) arguments[0]), object)
        : object;
  }

  private String indent(String object) {
    try {
      return TreeDocuments.MAPPER
          .readTree(object)
          .toPrettyString()
          .replaceAll("\r?\n", blockName.isEmpty() ? "\n" : "\n  ");
    } catch (JsonProcessingException e) {
      throw new MainBeamException(
              BAD_VALUE,
              "cannot lay out %s: %s"
                  .formatted(MainBeamException.quote(object), e.getOriginalMessage()))
          .withFix("turn off \"Pretty print JSON\"");
    }
  }
}
