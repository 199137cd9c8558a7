package io.mainbeam.connector.xml;

import io.mainbeam.connector.file.DocumentFormat;
import java.io.Serializable;
import java.util.List;

/**
 * The XPaths that make rows of a document.
 *
 * @param prunePath if not empty, the elements that are read and then dropped one by one
 * @param encoding of a file, as {@link XmlEncoding} applies it
 */
record XmlPaths(
    String loopPath, String prunePath, List<Cell> cells, boolean ignoresComments, String encoding)
    implements DocumentFormat {
  /** With a field's place after it, the name of the variable that holds the field's text. */
  static final String VARIABLE = "field";

  /** A path from the row's node, to a value or to a node that is given as XML. */
  record Cell(String path, boolean asXml) implements Serializable {}

  @Override
  public String name() {
    return "xml";
  }

  @Override
  public DocumentFormat.Parser start(int[] wanted) {
    return new XmlReader(this, wanted);
  }
}
