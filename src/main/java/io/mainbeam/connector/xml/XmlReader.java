package io.mainbeam.connector.xml;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.STRING;
import static java.util.Objects.requireNonNullElse;

import io.mainbeam.connector.file.DocumentFile;
import io.mainbeam.connector.file.DocumentFormat;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.function.XmlChecks;
import io.mainbeam.plan.Expander;
import io.mainbeam.value.Vector;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.dom4j.DocumentFactory;
import org.dom4j.Element;
import org.dom4j.ElementHandler;
import org.dom4j.ElementPath;
import org.dom4j.Node;
import org.dom4j.io.SAXContentHandler;
import org.jaxen.BaseXPath;
import org.jaxen.FunctionCallException;
import org.jaxen.JaxenException;
import org.jaxen.JaxenRuntimeException;
import org.jaxen.UnresolvableException;
import org.jaxen.XPath;
import org.jaxen.XPathFunctionContext;
import org.jaxen.dom4j.DocumentNavigator;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;

/** Builds a document's tree, and follows {@link XmlPaths} in it. */
final class XmlReader implements DocumentFormat.Parser {
  private static final int LARGEST_MEGABYTES = 128;
  private static final Pattern PLAIN_PATH = Pattern.compile("(/[\\p{L}_][\\p{L}\\p{N}_.-]*)+");
  private static final String JDK_LIMIT_CODE = "JAXP0001";

  private final XmlPaths paths;
  private final int[] wanted;
  private final boolean[] isNeeded;
  private final String[] texts;
  private final Prefixes prefixes = new Prefixes();
  private final XPath loop;

  /** The steps of a loop path that has only names without a prefix, or else none. */
  private final List<String> loopNames;

  private final LocalNames navigator = new LocalNames();
  private final List<XPath> cells;

  /** Whether each loop element can be read and dropped as it ends, without a prune path. */
  private final boolean isStreamable;

  private final XMLReader parser = XmlChecks.newReader();

  XmlReader(XmlPaths paths, int[] wanted) {
    this.paths = paths;
    this.wanted = wanted;
    texts = new String[paths.cells().size()];
    isNeeded = new boolean[texts.length];
    Arrays.fill(isNeeded, paths.cells().stream().anyMatch(cell -> cell.path().contains("$")));
    Arrays.stream(wanted).forEach(place -> isNeeded[place] = true);
    loop = compile(paths.loopPath());
    loopNames =
        PLAIN_PATH.matcher(paths.loopPath()).matches()
            ? List.of(paths.loopPath().substring(1).split("/", -1))
            : List.of();
    cells = paths.cells().stream().map(cell -> compile(cell.path())).toList();
    isStreamable =
        paths.prunePath().isEmpty()
            && !loopNames.isEmpty()
            && IntStream.range(0, texts.length)
                .allMatch(index ->
                    !isNeeded[index] || PathScope.isStreamable(paths.cells().get(index).path()));
  }

  @Override
  public void read(DocumentFile file, Expander.Output out) throws IOException {
    if (paths.prunePath().isEmpty() && !isStreamable) {
      file.requireWithin(LARGEST_MEGABYTES, "set the prune path to the loop XPath");
    }
    try (InputStream bytes = new BufferedInputStream(file.open())) {
      read(XmlEncoding.createSource(file, bytes, paths.encoding()), out);
    }
  }

  @Override
  public void read(Vector documents, int row, Expander.Output out) throws IOException {
    read(new InputSource(new StringReader(documents.getText(row))), out);
  }

  private void read(InputSource source, Expander.Output out) throws IOException {
    prefixes.clear();
    Pruner pruner = new Pruner(out);
    Tree tree = new Tree(isStreamable ? new Streamer(out) : pruner);
    try {
      parser.setContentHandler(tree);
      parser.setErrorHandler(tree);
      parser.setProperty("http://xml.org/sax/properties/lexical-handler", tree);
      parser.parse(source);
      if (!isStreamable && !pruner.hasPruned) {
        addRows(loopNodes(tree.getDocument()), out);
      }
    } catch (SAXParseException e) {
      if (String.valueOf(e.getMessage()).startsWith(JDK_LIMIT_CODE)) {
        throw new DocumentFormat.Malformed(
            "it passes a limit: " + e.getMessage(),
            "flatten the document, or expand its entities first");
      }
      throw new DocumentFormat.Malformed(
          "it is not well-formed XML at line %s, column %s: %s"
              .formatted(e.getLineNumber(), e.getColumnNumber(), e.getMessage()),
          "correct the document there");
    } catch (SAXException | JaxenException | JaxenRuntimeException e) {
      throw new DocumentFormat.Malformed(
          String.valueOf(e.getMessage()), "correct the XPath or the document");
    }
  }

  /** Jaxen sorts what it finds in quadratic time, though a path of plain names needs no sort. */
  private List<?> loopNodes(Node document) throws JaxenException {
    if (loopNames.isEmpty()) {
      prefixes.setContext(document);
      return loop.selectNodes(document);
    }
    List<Object> found = List.of(document);
    for (String name : loopNames) {
      List<Object> children = new ArrayList<>();
      found.forEach(parent ->
          navigator.getChildAxisIterator(parent, name, null, null).forEachRemaining(children::add));
      found = children;
    }
    return found;
  }

  private void addRows(List<?> nodes, Expander.Output out) throws JaxenException {
    for (Object node : nodes) {
      prefixes.setContext(node);
      for (int place = 0; place < texts.length; place++) {
        if (isNeeded[place]) {
          texts[place] =
              paths.cells().get(place).asXml()
                      && cells.get(place).selectSingleNode(node) instanceof Node found
                  ? found.asXML()
                  : cells.get(place).stringValueOf(node);
        }
      }
      for (int place : wanted) {
        STRING.write(texts[place], out.column(place));
      }
      out.endRow();
    }
  }

  private XPath compile(String path) {
    try {
      XPath compiled =
          new BaseXPath(
              path, path.contains("namespace-uri") ? DocumentNavigator.getInstance() : navigator);
      XPathFunctionContext functions = new XPathFunctionContext();
      functions.registerFunction(
          null,
          "document",
          (context, arguments) -> {
            throw new FunctionCallException(
                "document() is refused, as it reads outside the document");
          });
      compiled.setFunctionContext(functions);
      compiled.setNamespaceContext(prefixes);
      compiled.setVariableContext((uri, prefix, name) -> variable(name));
      return compiled;
    } catch (JaxenException e) {
      throw new MainBeamException(
              BAD_SETTING,
              "%s is no XPath: %s".formatted(MainBeamException.quote(path), e.getMessage()))
          .withFix("write one such as /orders/order or @id");
    }
  }

  private String variable(String name) throws UnresolvableException {
    for (int place = 0; place < texts.length; place++) {
      if (name.equals(XmlPaths.VARIABLE + place)) {
        return requireNonNullElse(texts[place], "");
      }
    }
    throw new UnresolvableException("there is no variable $" + name);
  }

  /** Gives the row of each loop element as it ends, and keeps only the open elements around it. */
  private final class Streamer implements ElementHandler {
    private final Expander.Output out;
    private int depth;

    /** How many of the open elements, from the root, match the steps of the loop path. */
    private int matchedDepth;

    Streamer(Expander.Output out) {
      this.out = out;
    }

    @Override
    public void onStart(ElementPath path) {
      Element element = path.getCurrent();
      if (matchedDepth == depth
          && depth < loopNames.size()
          && element.getName().equals(loopNames.get(depth))
          && element.getNamespacePrefix().isEmpty()) {
        matchedDepth++;
      }
      depth++;
    }

    @Override
    public void onEnd(ElementPath path) {
      Element element = path.getCurrent();
      if (matchedDepth == depth) {
        if (depth == loopNames.size()) {
          try {
            addRows(List.of(element), out);
          } catch (JaxenException e) {
            throw new JaxenRuntimeException(e);
          }
        }
        matchedDepth--;
      }
      depth--;
      if (matchedDepth < loopNames.size() && element.getParent() != null) {
        element.getParent().clearContent();
      }
    }
  }

  /** Gives the rows of each element on the prune path as it ends, and drops it. */
  private final class Pruner implements ElementHandler {
    // The path that dom4j offers is filled only for its own kind of handler.
    private static String pathOf(@Nullable Element element) {
      return element == null ? "" : pathOf(element.getParent()) + "/" + element.getName();
    }

    private final Expander.Output out;
    private boolean hasPruned;

    Pruner(Expander.Output out) {
      this.out = out;
    }

    @Override
    public void onStart(ElementPath path) {
      // An element has nothing to give until it ends.
    }

    @Override
    public void onEnd(ElementPath path) {
      if (paths.prunePath().isEmpty() || !pathOf(path.getCurrent()).equals(paths.prunePath())) {
        return;
      }
      hasPruned = true;
      Element ended = path.getCurrent();
      try {
        addRows(loopNodes(ended.getDocument()), out);
      } catch (JaxenException e) {
        throw new JaxenRuntimeException(e);
      }
      Element parent = ended.getParent();
      ended.detach();
      // The blanks between the elements would pile up.
      if (parent != null) {
        parent
            .content()
            .removeIf(node -> node.getNodeType() == Node.TEXT_NODE && node.getText().isBlank());
      }
    }
  }

  /** Notes the prefixes that a document declares, and passes over no entity in silence. */
  private final class Tree extends SAXContentHandler {
    Tree(ElementHandler handler) {
      super(DocumentFactory.getInstance(), handler);
      setIgnoreComments(paths.ignoresComments());
      setMergeAdjacentText(true);
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) throws SAXException {
      prefixes.declare(prefix, uri);
      super.startPrefixMapping(prefix, uri);
    }

    @Override
    public void skippedEntity(String name) throws SAXException {
      throw new SAXException(
          "the entity &%s; stands outside the document, and such entities are never read"
              .formatted(name));
    }
  }
}
