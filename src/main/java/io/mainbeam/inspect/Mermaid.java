package io.mainbeam.inspect;

import static java.util.stream.Collectors.joining;

import io.mainbeam.error.Placeholders;
import io.mainbeam.hop.Variables;
import io.mainbeam.plan.Edge;
import io.mainbeam.plan.Plan;
import io.mainbeam.plan.PlanNode;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A plan as a Mermaid flowchart, with the decisions as comments. */
public final class Mermaid {
  private static final int LONGEST_LABEL = 100;

  private Mermaid() {}

  public static String of(Plan plan, Variables variables) {
    Placeholders placeholders = variables.getPlaceholdersOfUsed();
    StringBuilder text = new StringBuilder("flowchart TD\n");
    List<Integer> ids = plan.nodes().stream().map(PlanNode::id).toList();
    for (PlanNode node : plan.nodes()) {
      String work =
          StringUtils.abbreviate(
              Explain.redact(Explain.describe(node), placeholders), LONGEST_LABEL);
      text.append(
          "  n%s[\"<b>%s</b><br/>%s\"]\n"
              .formatted(
                  ids.indexOf(node.id()), escape(node.label().place().transform()), escape(work)));
      for (int input = 0; input < node.inputs().size(); input++) {
        Edge edge = new Edge(node, input);
        text.append(
            "  n%s %s n%s\n"
                .formatted(
                    ids.indexOf(edge.from().id()),
                    edge.leavesStage() ? "==>" : "-->",
                    ids.indexOf(node.id())));
      }
    }
    // Braces in a comment would make it a directive.
    plan.decisions()
        .forEach(decision ->
            text.append(
                "  %% "
                    + (decision.rule() + ": " + Explain.redact(decision.reason(), placeholders))
                        .replaceAll("[{}%\\p{Cc}]", " ")
                    + "\n"));
    return text.toString();
  }

  /** Everything that Mermaid, Markdown or HTML could read as markup becomes an entity. */
  private static String escape(String text) {
    return text.codePoints()
        .mapToObj(point ->
            Character.isLetterOrDigit(point) || " ,./=".indexOf(point) >= 0
                ? Character.toString(point)
                : "#" + point + ";")
        .collect(joining());
  }
}
