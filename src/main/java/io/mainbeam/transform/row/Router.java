package io.mainbeam.transform.row;

import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.predicate.Choices;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Sends each row to the transforms that its route, a value computed once, leads to. */
public final class Router {
  private final BindContext context;
  private final Rows rows;
  private final Column route;
  private final Map<String, Set<Literal>> routesByTarget =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Router(BindContext context, Rows input, String routeName, Expression routeValue) {
    this.context = context;
    Projection projection = new Projection(context, input);
    route = projection.compute(routeName, routeValue);
    rows = projection.toRows();
  }

  /**
   * Sends each row to one of two targets. With neither, it keeps the rows that meet the condition.
   */
  public static Outputs byCondition(
      BindContext context, Rows input, Expression test, String whenTrue, String whenFalse) {
    // As in Hop, the name of a transform that has since been deleted is no target.
    if (!context.exists(whenTrue) && !context.exists(whenFalse)) {
      return context.filter(input, test);
    }
    Router router = new Router(context, input, "condition", test);
    router.send(Literal.TRUE, whenTrue);
    router.send(Literal.FALSE, whenFalse);
    return router.toOutputs();
  }

  /** Rows for a transform that has no enabled hop from this one go nowhere. */
  void send(Literal routeValue, String target) {
    if (context.hasHopTo(target)) {
      routesByTarget.computeIfAbsent(target, name -> new LinkedHashSet<>()).add(routeValue);
    }
  }

  Outputs toOutputs() {
    Map<String, Rows> byTarget = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    routesByTarget.forEach((target, routes) ->
        byTarget.put(
            target,
            context.filter(rows, new Choices(route.type(), List.copyOf(routes)).include(route))));
    return new Outputs.Routed(rows, byTarget);
  }
}
