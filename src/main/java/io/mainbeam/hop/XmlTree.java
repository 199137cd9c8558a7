package io.mainbeam.hop;

import static io.mainbeam.error.ErrorCode.BAD_FILE;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.mainbeam.error.MainBeamException;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/**
 * An XML file as a JSON tree. Empty elements are left out, repeated ones become arrays, and each
 * grandchild also stands under the key {@code child/grandchild}, so that settings need no wrappers.
 */
record XmlTree(String rootName, JsonNode root, List<Child> topLevel) {
  private static final int DEEPEST = 200;
  private static final long MOST_ELEMENTS = 1_000_000;
  private static final Set<String> CELLS =
      Set.of(
          "line/item",
          "file/name",
          "file/filemask",
          "file/exclude_filemask",
          "file/file_required",
          "file/include_subfolders");

  record Child(String name, int line, JsonNode content) {}

  static XmlTree parse(String path, byte[] bytes) {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, DEEPEST);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_COUNT, MOST_ELEMENTS);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    try {
      XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(bytes));
      while (reader.next() != XMLStreamConstants.START_ELEMENT) {
        if (reader.getEventType() == XMLStreamConstants.DTD) {
          throw new MainBeamException(BAD_FILE, path + " has a DOCTYPE, which Hop never writes")
              .withFix("remove it");
        }
      }
      String name = reader.getLocalName();
      List<Child> children = new ArrayList<>();
      JsonNode root = readElement(reader, children);
      // The parser complains of anything after the root, such as a second pipeline.
      while (reader.hasNext()) {
        reader.next();
      }
      return new XmlTree(name, root, children);
    } catch (XMLStreamException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNumber();
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new MainBeamException(
              BAD_FILE,
              "%s%s %s: %s"
                  .formatted(
                      path,
                      line,
                      reason.startsWith("Maximum") ? "passes a limit" : "is not well-formed XML",
                      reason))
          .withFix("give a .hpl file as Hop saved it");
    }
  }

  List<Child> children(String name) {
    return topLevel.stream().filter(child -> child.name().equals(name)).toList();
  }

  private static JsonNode readElement(XMLStreamReader reader, List<Child> children)
      throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    while (reader.next() != XMLStreamConstants.END_ELEMENT) {
      if (reader.isStartElement()) {
        children.add(
            new Child(
                reader.getLocalName(),
                reader.getLocation().getLineNumber(),
                readElement(reader, new ArrayList<>())));
      } else if (reader.isCharacters() || reader.getEventType() == XMLStreamConstants.CDATA) {
        text.append(reader.getText());
      }
    }
    if (children.isEmpty()) {
      return TextNode.valueOf(text.toString());
    }
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    for (Child child : children) {
      // A Data grid's cells and a table of files are known only by their places, so the empty ones
      // stay.
      if (!"".equals(child.content().textValue())
          || CELLS.contains(reader.getLocalName() + "/" + child.name())) {
        add(object, child.name(), child.content());
      }
      for (Map.Entry<String, JsonNode> grandchild : child.content().properties()) {
        if (grandchild.getKey().indexOf('/') < 0) {
          object.set(child.name() + "/" + grandchild.getKey(), grandchild.getValue());
        }
      }
    }
    return object;
  }

  private static void add(ObjectNode object, String key, JsonNode value) {
    JsonNode earlier = object.get(key);
    if (earlier == null) {
      object.set(key, value);
    } else if (earlier instanceof ArrayNode array) {
      array.add(value);
    } else {
      object.putArray(key).add(earlier).add(value);
    }
  }
}
