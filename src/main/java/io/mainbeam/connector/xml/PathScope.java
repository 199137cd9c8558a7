package io.mainbeam.connector.xml;

import java.util.Set;
import java.util.regex.Pattern;
import org.jaxen.JaxenException;
import org.jaxen.JaxenHandler;
import org.jaxen.saxpath.Axis;
import org.jaxen.saxpath.SAXPathException;
import org.jaxen.saxpath.base.XPathReader;

/** Determines whether an XPath can be evaluated while its document is streamed. */
final class PathScope extends JaxenHandler {
  private static final Pattern ANCESTOR_ATTRIBUTE =
      Pattern.compile("(\\.\\./)+@[\\p{L}_][\\p{L}\\p{N}_.-]*");
  private static final Set<Integer> LOCAL_AXES =
      Set.of(Axis.SELF, Axis.ATTRIBUTE, Axis.CHILD, Axis.DESCENDANT, Axis.DESCENDANT_OR_SELF);

  private boolean isLocal = true;

  private PathScope() {}

  /** Whether {@code path} reads only its context node's subtree, or an ancestor's attribute. */
  static boolean isStreamable(String path) {
    PathScope scope = new PathScope();
    XPathReader reader = new XPathReader();
    reader.setXPathHandler(scope);
    try {
      reader.parse(path);
    } catch (SAXPathException e) {
      throw new IllegalArgumentException("path is no XPath: " + path, e);
    }
    return scope.isLocal || ANCESTOR_ATTRIBUTE.matcher(path).matches();
  }

  @Override
  public void startAbsoluteLocationPath() throws JaxenException {
    isLocal = false;
    super.startAbsoluteLocationPath();
  }

  @Override
  public void startNameStep(int axis, String prefix, String localName) throws JaxenException {
    // A prefix may be bound by a declaration anywhere in the document.
    isLocal &= LOCAL_AXES.contains(axis) && prefix.isEmpty();
    super.startNameStep(axis, prefix, localName);
  }

  @Override
  public void startAllNodeStep(int axis) throws JaxenException {
    isLocal &= LOCAL_AXES.contains(axis);
    super.startAllNodeStep(axis);
  }

  @Override
  public void startTextNodeStep(int axis) throws JaxenException {
    isLocal &= LOCAL_AXES.contains(axis);
    super.startTextNodeStep(axis);
  }

  @Override
  public void startCommentNodeStep(int axis) throws JaxenException {
    isLocal &= LOCAL_AXES.contains(axis);
    super.startCommentNodeStep(axis);
  }

  @Override
  public void startProcessingInstructionNodeStep(int axis, String name) throws JaxenException {
    isLocal &= LOCAL_AXES.contains(axis);
    super.startProcessingInstructionNodeStep(axis, name);
  }

  @Override
  public void startFunction(String prefix, String functionName) throws JaxenException {
    // These read the whole document, or evaluate a path that is known only at run time.
    isLocal &= !functionName.equals("id") && !functionName.equals("evaluate");
    super.startFunction(prefix, functionName);
  }
}
