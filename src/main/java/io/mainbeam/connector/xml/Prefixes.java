package io.mainbeam.connector.xml;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.xml.XMLConstants;
import org.dom4j.Document;
import org.dom4j.Element;
import org.dom4j.Namespace;
import org.dom4j.Node;
import org.jaxen.NamespaceContext;
import org.jspecify.annotations.Nullable;

/**
 * Binds an XPath's prefixes to the namespaces of one document. A prefix with several namespaces has
 * the one in scope at the context node, or else the first below it, or else the document's first.
 */
final class Prefixes implements NamespaceContext {
  private final Map<String, String> firstUris = new HashMap<>();
  private final Set<String> ambiguous = new HashSet<>();
  private final Map<String, String> contextUris = new HashMap<>();
  private @Nullable Element context;

  void clear() {
    firstUris.clear();
    ambiguous.clear();
    setContext(null);
  }

  void declare(String prefix, String uri) {
    if (!firstUris.computeIfAbsent(prefix, unused -> uri).equals(uri)) {
      ambiguous.add(prefix);
    }
  }

  void setContext(@Nullable Object node) {
    contextUris.clear();
    if (node instanceof Document document) {
      context = document.getRootElement();
    } else if (node instanceof Element element) {
      context = element;
    } else {
      context = node instanceof Node leaf ? leaf.getParent() : null;
    }
  }

  @Override
  public String translateNamespacePrefixToUri(String prefix) {
    if (prefix.equals(XMLConstants.XML_NS_PREFIX)) {
      return XMLConstants.XML_NS_URI;
    }
    // A prefix that a document never declares finds nothing in it.
    String firstUri = firstUris.getOrDefault(prefix, prefix);
    Element element = context;
    if (element == null || !ambiguous.contains(prefix)) {
      return firstUri;
    }
    return contextUris.computeIfAbsent(
        prefix,
        unused -> {
          Namespace namespace = findNamespace(element, prefix);
          return namespace == null ? firstUri : namespace.getURI();
        });
  }

  private static @Nullable Namespace findNamespace(Element element, String prefix) {
    Namespace namespace = element.getNamespaceForPrefix(prefix);
    for (int index = 0; namespace == null && index < element.nodeCount(); index++) {
      if (element.node(index) instanceof Element child) {
        namespace = findNamespace(child, prefix);
      }
    }
    return namespace;
  }
}
