package io.mainbeam.expr.script;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.PropertyGet;

/** The scripts of one JavaScript transform, and what can be told of them before they run. */
public final class JavaScript implements Serializable {
  private static final long serialVersionUID = 1;

  /** With these, a script can run code or reach variables that its text does not show. */
  private static final Set<String> DYNAMIC =
      Set.of("eval", "Function", "globalThis", "LoadScriptFromTab");

  /** With these, what happens to a row depends on the rows before it. */
  private static final Set<String> SEQUENTIAL =
      Set.of("getProcessCount", "setVariable", "ABORT_PIPELINE");

  private static final Set<String> WHOLE_ROW = Set.of("row", "putRow", "createRowCopy");
  private static final Set<String> VARIABLES =
      Set.of("getVariable", "resolveVariable", "getEnvironmentVar", "resolve");

  /** One of the editor's tabs. */
  public record Tab(Role role, String name, String source) implements Serializable {}

  /** When a tab runs. */
  public enum Role {
    EACH_ROW,
    START,
    END,
    ON_DEMAND
  }

  private final List<Tab> tabs;
  private final int version;
  private final Set<String> names = new HashSet<>();
  private final Set<String> properties = new HashSet<>();

  /** Through {@code this}, a script can read a field by a string or a property. */
  private boolean usesThis;

  /** Refuses scripts that do not compile, or that use what is not supported. */
  public JavaScript(List<Tab> tabs, String languageVersion) {
    this.tabs = tabs;
    version = Scripts.version(languageVersion);
    if (tab(Role.EACH_ROW).isEmpty()) {
      throw new MainBeamException(BAD_SETTING, "no script is marked as the transform script")
          .withFix("mark one in Hop");
    }
    try (Context context = Scripts.enter(version)) {
      Stream.of(Role.EACH_ROW, Role.START, Role.END)
          .flatMap(role -> tab(role).stream())
          .forEach(tab -> Scripts.parse(context, tab).visit(this::survey));
      if (names.contains("LoadScriptFromTab")) {
        tabs.stream()
            .filter(tab -> tab.role() == Role.ON_DEMAND)
            .forEach(tab -> Scripts.parse(context, tab).visit(this::survey));
      }
    } catch (StackOverflowError e) {
      throw new MainBeamException(
              NOT_SUPPORTED, "a script has an expression that is too long to compile")
          .withFix("split it into several statements");
    }
  }

  /** The script with a role. As in Hop, the last one counts. */
  public Optional<Tab> tab(Role role) {
    return tabs.stream()
        .filter(tab -> tab.role() == role)
        .reduce((earlier, later) -> later)
        .filter(tab -> role == Role.EACH_ROW || !tab.source().isBlank());
  }

  /**
   * Whether a field must be a variable. One that is also a result needs only to be mentioned, as in
   * Hop.
   */
  public boolean reads(String field, boolean isResult) {
    return names.contains(field)
        || ((isResult || usesThis || isDynamic())
            && tab(Role.EACH_ROW).orElseThrow().source().contains(field));
  }

  /** Whether a script can read or write any field, by its place. */
  public boolean usesWholeRows() {
    return usesAny(WHOLE_ROW) || (names.contains("_transform_") && properties.contains("putRow"));
  }

  public boolean usesVariables() {
    return usesAny(VARIABLES) || !Collections.disjoint(properties, VARIABLES);
  }

  /**
   * Why one thread must meet all rows in their order, if it must. The names are those of variables.
   */
  public Optional<String> reasonForOrder(List<String> fields, List<String> results) {
    if (tab(Role.START).isPresent() || tab(Role.END).isPresent()) {
      return Optional.of("it has a start or end script");
    }
    try (Context context = Scripts.enter(version)) {
      AstRoot tree = Scripts.parse(context, tab(Role.EACH_ROW).orElseThrow());
      return Stream.concat(DYNAMIC.stream(), SEQUENTIAL.stream())
          .sorted()
          .filter(names::contains)
          .findFirst()
          .map(name -> "it uses " + name)
          .or(() -> CarriedState.find(tree, fields, results));
    } catch (StackOverflowError e) {
      return Optional.of("an expression is too long to tell whether it carries state");
    }
  }

  List<Tab> tabs() {
    return tabs;
  }

  int version() {
    return version;
  }

  /** The words that may be names of helpers. */
  Set<String> words() {
    return isDynamic()
        ? tabs.stream()
            .flatMap(tab -> Pattern.compile("\\W+").splitAsStream(tab.source()))
            .collect(Collectors.toSet())
        : names;
  }

  private boolean isDynamic() {
    return !Collections.disjoint(names, DYNAMIC);
  }

  private boolean usesAny(Set<String> wanted) {
    return !Collections.disjoint(words(), wanted);
  }

  private boolean survey(AstNode node) {
    usesThis |= node.getType() == Token.THIS;
    if (node instanceof PropertyGet get) {
      properties.add(get.getProperty().getIdentifier());
      Refusals.checkProperty(get);
      get.getTarget().visit(this::survey);
      return false;
    }
    if (node instanceof Name name) {
      names.add(name.getIdentifier());
      Refusals.checkCall(name);
    }
    return true;
  }
}
