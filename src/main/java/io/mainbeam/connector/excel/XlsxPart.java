package io.mainbeam.connector.excel;

import static java.util.Objects.requireNonNullElse;

import com.ctc.wstx.stax.WstxInputFactory;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A cursor over the XML of one part. Names are local, as Strict OOXML has other namespaces. */
final class XlsxPart {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final XMLInputFactory FACTORY = createFactory();

  private final XMLStreamReader xml;

  XlsxPart(InputStream bytes) throws XMLStreamException {
    xml = FACTORY.createXMLStreamReader(bytes);
  }

  /** Moves to the next start tag, and returns false at the end of the document. */
  boolean nextElement() throws XMLStreamException {
    while (xml.hasNext()) {
      if (xml.next() == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
    }
    return false;
  }

  /** Moves to the next start tag, and returns false at the end tag named {@code ancestor}. */
  boolean nextElementIn(String ancestor) throws XMLStreamException {
    while (true) {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
      if (event == XMLStreamConstants.END_ELEMENT && isNamed(ancestor)) {
        return false;
      }
    }
  }

  boolean isNamed(String name) {
    return xml.getLocalName().equals(name);
  }

  /** Returns an empty string if the attribute is absent. */
  String getAttribute(String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  /** Reads the current element's text, in which {@code _x000D_} is the character U+000D. */
  String readText() throws XMLStreamException {
    String text = xml.getElementText();
    return text.contains("_x")
        ? ESCAPE
            .matcher(text)
            .replaceAll(escape ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))))
        : text;
  }

  /** Concatenates the runs of the current element, except for its phonetic runs. */
  String readRichText() throws XMLStreamException {
    String element = xml.getLocalName();
    StringBuilder text = new StringBuilder();
    while (nextElementIn(element)) {
      if (isNamed("t")) {
        text.append(readText());
      } else if (isNamed("rPh")) {
        readRichText();
      }
    }
    return text.toString();
  }

  private static XMLInputFactory createFactory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    return factory;
  }
}
