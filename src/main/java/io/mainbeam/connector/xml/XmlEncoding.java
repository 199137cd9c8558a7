package io.mainbeam.connector.xml;

import com.ctc.wstx.stax.WstxInputFactory;
import com.google.common.io.CharStreams;
import io.mainbeam.connector.file.Charsets;
import io.mainbeam.connector.file.DocumentFile;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.xml.sax.InputSource;

/** A file is decoded as the transform's setting says, unless its bytes are invalid in that. */
final class XmlEncoding {
  private static final int PREFIX_BYTES = 512;
  private static final char BYTE_ORDER_MARK = '\uFEFF';
  private static final Pattern XML_PREFIX = Pattern.compile("\uFEFF?\\s*(<[^\\x00]*)?");
  private static final XMLInputFactory FACTORY = new WstxInputFactory();

  private XmlEncoding() {}

  /** Wraps {@code bytes}, which is the open {@code file} and supports {@code mark}. */
  static InputSource createSource(DocumentFile file, InputStream bytes, String encoding)
      throws IOException {
    bytes.mark(PREFIX_BYTES);
    byte[] prefix = bytes.readNBytes(PREFIX_BYTES);
    bytes.reset();
    // Only a file that disagrees with the setting costs a second pass.
    if (isDeclared(prefix, encoding)
        || !XML_PREFIX.matcher(new String(prefix, Charset.forName(encoding))).matches()
        || !isValid(file, encoding)) {
      return new InputSource(bytes);
    }
    Reader text = new BufferedReader(Charsets.strictReader(bytes, encoding));
    text.mark(1);
    if (text.read() != BYTE_ORDER_MARK) {
      text.reset();
    }
    return new InputSource(text);
  }

  private static boolean isDeclared(byte[] prefix, String encoding) {
    try {
      return encoding.equalsIgnoreCase(
          FACTORY.createXMLStreamReader(new ByteArrayInputStream(prefix)).getEncoding());
    } catch (XMLStreamException invalidDeclaration) {
      return false;
    }
  }

  private static boolean isValid(DocumentFile file, String encoding) throws IOException {
    try (Reader text = Charsets.strictReader(file.open(), encoding)) {
      CharStreams.exhaust(text);
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }
}
