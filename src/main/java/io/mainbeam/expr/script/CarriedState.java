package io.mainbeam.expr.script;

import static java.util.Objects.requireNonNullElse;

import io.mainbeam.error.MainBeamException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Node;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.BreakStatement;
import org.mozilla.javascript.ast.CatchClause;
import org.mozilla.javascript.ast.ConditionalExpression;
import org.mozilla.javascript.ast.ElementGet;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.ForLoop;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.IfStatement;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.LabeledStatement;
import org.mozilla.javascript.ast.Loop;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.Scope;
import org.mozilla.javascript.ast.SwitchCase;
import org.mozilla.javascript.ast.SwitchStatement;
import org.mozilla.javascript.ast.TryStatement;
import org.mozilla.javascript.ast.UpdateExpression;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.ast.VariableInitializer;

/**
 * Finds out whether a script can see what it did to an earlier row. Global variables outlive a row,
 * and "var x;" does not clear one, so each that the script writes must surely be set before it is
 * read. Where that cannot be shown, the script counts as carrying state.
 */
final class CarriedState {
  private final Map<String, FunctionNode> functions = new HashMap<>();
  private final Set<List<Object>> calls = new HashSet<>();
  private final Set<String> written = new HashSet<>();
  private final Set<String> readUnset = new TreeSet<>();

  /** The variables whose properties are changed. */
  private final Set<String> changed = new TreeSet<>();

  private boolean hidesVariables;

  private CarriedState() {}

  /**
   * How state may be carried, if it may. The fields are set before each row, and the results read
   * after it.
   */
  static Optional<String> find(AstRoot tree, List<String> fields, List<String> results) {
    CarriedState state = new CarriedState();
    for (Node statement : tree) {
      if (statement instanceof FunctionNode function) {
        state.functions.put(function.getName(), function);
      }
    }
    Set<String> sure = new HashSet<>(fields);
    sure.add("row");
    state.children(tree, sure);
    Stream.concat(results.stream(), Stream.of("pipeline_Status"))
        .filter(name -> !sure.contains(name))
        .forEach(state.readUnset::add);
    return state.readUnset.stream()
        .filter(state.written::contains)
        .findFirst()
        .or(() ->
            state.changed.stream()
                .filter(name ->
                    !state.written.contains(name) && !fields.contains(name) && !name.equals("row"))
                .findFirst())
        .map(name -> MainBeamException.quote(name) + " may keep its value from the row before")
        .or(() ->
            state.hidesVariables ? Optional.of("it uses \"this\" or \"with\"") : Optional.empty());
  }

  /** Adds to {@code sure} the variables that are set whenever the node ends in the usual way. */
  private void walk(@Nullable AstNode node, Set<String> sure) {
    if (node instanceof Name name) {
      read(name, sure);
    } else if (node instanceof PropertyGet get) {
      walk(get.getTarget(), sure);
    } else if (node instanceof ObjectProperty property) {
      walk(property.getKey() instanceof Name ? null : property.getKey(), sure);
      walk(property.getValue(), sure);
    } else if (node instanceof VariableInitializer variable) {
      walk(variable.getInitializer(), sure);
      write(variable.getInitializer() == null ? null : variable.getTarget(), sure);
    } else if (node instanceof Assignment assignment) {
      walk(assignment.getType() == Token.ASSIGN ? null : assignment.getLeft(), sure);
      walk(assignment.getRight(), isConditional(assignment) ? new HashSet<>(sure) : sure);
      write(assignment.getLeft(), sure);
    } else if (node instanceof UpdateExpression update) {
      walk(update.getOperand(), sure);
      write(update.getOperand(), sure);
    } else if (node instanceof FunctionNode function) {
      maybe(functions.containsValue(function) ? null : function.getBody(), sure);
    } else if (node != null) {
      hidesVariables |= node.getType() == Token.THIS || node.getType() == Token.WITH;
      control(node, sure);
    }
  }

  private void control(AstNode node, Set<String> sure) {
    if (node instanceof IfStatement choice) {
      walk(choice.getCondition(), sure);
      oneOf(List.of(maybe(choice.getThenPart(), sure), maybe(choice.getElsePart(), sure)), sure);
    } else if (node instanceof ConditionalExpression choice) {
      walk(choice.getTestExpression(), sure);
      oneOf(
          List.of(
              maybe(choice.getTrueExpression(), sure), maybe(choice.getFalseExpression(), sure)),
          sure);
    } else if (node instanceof InfixExpression pair && isConditional(pair)) {
      walk(pair.getLeft(), sure);
      maybe(pair.getRight(), sure);
    } else if (node instanceof SwitchStatement choice) {
      cases(choice, sure);
    } else if (node instanceof TryStatement attempt) {
      List<Set<String>> ends = new ArrayList<>(List.of(maybe(attempt.getTryBlock(), sure)));
      for (CatchClause clause : attempt.getCatchClauses()) {
        maybe(clause.getCatchCondition(), sure);
        ends.add(maybe(clause.getBody(), sure));
      }
      walk(attempt.getFinallyBlock(), sure);
      oneOf(ends, sure);
    } else if (node instanceof Loop loop) {
      loop(loop, sure);
    } else {
      children(node, node instanceof LabeledStatement ? new HashSet<>(sure) : sure);
    }
  }

  private void loop(Loop loop, Set<String> sure) {
    if (loop instanceof ForInLoop each) {
      walk(each.getIteratedObject(), sure);
      Set<String> inside = new HashSet<>(sure);
      write(
          each.getIterator() instanceof VariableDeclaration declared
              ? declared.getVariables().get(0).getTarget()
              : each.getIterator(),
          inside);
      walk(each.getBody(), inside);
    } else {
      walk(loop instanceof ForLoop counted ? counted.getInitializer() : null, sure);
      eachChild(loop, part -> maybe(part, sure));
    }
  }

  /** Only what a case sets before it can break is sure, and only with a default. */
  private void cases(SwitchStatement choice, Set<String> sure) {
    walk(choice.getExpression(), sure);
    List<Set<String>> ends = new ArrayList<>();
    if (choice.getCases().stream().noneMatch(SwitchCase::isDefault)) {
      ends.add(sure);
    }
    for (SwitchCase each : choice.getCases()) {
      maybe(each.getExpression(), sure);
      Set<String> inside = new HashSet<>(sure);
      for (AstNode statement : requireNonNullElse(each.getStatements(), List.<AstNode>of())) {
        Set<String> before = Set.copyOf(inside);
        statement.visit(part -> !(part instanceof BreakStatement) || ends.add(before));
        walk(statement, inside);
      }
      if (each.equals(choice.getCases().get(choice.getCases().size() - 1))) {
        ends.add(inside);
      }
    }
    oneOf(ends, sure);
  }

  /** A declared function is followed wherever it is named, with what is sure there. */
  private void read(Name name, Set<String> sure) {
    if (isGlobal(name) && !sure.contains(name.getIdentifier())) {
      readUnset.add(name.getIdentifier());
      FunctionNode function = functions.get(name.getIdentifier());
      if (function != null && calls.add(List.of(name.getIdentifier(), Set.copyOf(sure)))) {
        maybe(function.getBody(), sure);
      }
    }
  }

  private void write(@Nullable AstNode target, Set<String> sure) {
    if (target instanceof Name name) {
      if (isGlobal(name)) {
        written.add(name.getIdentifier());
        sure.add(name.getIdentifier());
      }
    } else if (target instanceof PropertyGet || target instanceof ElementGet) {
      walk(target, sure);
      AstNode owner = target;
      while (owner instanceof PropertyGet || owner instanceof ElementGet) {
        owner =
            owner instanceof PropertyGet get ? get.getTarget() : ((ElementGet) owner).getTarget();
      }
      if (owner instanceof Name name && isGlobal(name)) {
        changed.add(name.getIdentifier());
      }
    } else if (target instanceof ObjectProperty property) {
      write(property.getValue(), sure);
    } else if (target instanceof Assignment withDefault) {
      maybe(withDefault.getRight(), sure);
      write(withDefault.getLeft(), sure);
    } else if (target != null) {
      eachChild(target, part -> write(part, sure));
    }
  }

  /** What is sure after a node that may not run, which changes nothing for the others. */
  private Set<String> maybe(@Nullable AstNode node, Set<String> sure) {
    Set<String> after = new HashSet<>(sure);
    walk(node, after);
    return after;
  }

  private void children(AstNode node, Set<String> sure) {
    eachChild(node, child -> walk(child, sure));
  }

  private static void oneOf(List<Set<String>> ends, Set<String> sure) {
    Set<String> common = new HashSet<>(ends.get(0));
    ends.forEach(common::retainAll);
    sure.addAll(common);
  }

  private static void eachChild(AstNode node, Consumer<AstNode> action) {
    node.visit(child -> {
      if (!child.equals(node)) {
        action.accept(child);
      }
      return child.equals(node);
    });
  }

  private static boolean isConditional(InfixExpression pair) {
    return switch (pair.getType()) {
      case Token.AND,
          Token.OR,
          Token.NULLISH_COALESCING,
          Token.ASSIGN_LOGICAL_AND,
          Token.ASSIGN_LOGICAL_OR,
          Token.ASSIGN_NULLISH ->
          true;
      default -> false;
    };
  }

  private static boolean isGlobal(Name name) {
    Scope scope = name.getDefiningScope();
    return scope == null || scope instanceof AstRoot;
  }
}
