package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static io.mainbeam.value.ValueType.INTEGER;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Calls;
import io.mainbeam.expr.Column;
import io.mainbeam.expr.Expression;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.predicate.Comparison;
import io.mainbeam.hop.PipelineFile;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** What "distribute rows" to several hops means: Hop deals them out locally, but copies on Beam. */
public enum Distribution {
  DEAL,
  COPY,
  /** Copy if the pipeline can only have run on Beam; otherwise its author's intent is unknown. */
  UNSTATED;

  Distribution settled(PipelineFile pipeline, List<String> targets) {
    if (this != UNSTATED) {
      return this;
    }
    if (pipeline.hasBeamTransform()) {
      return COPY;
    }
    throw new MainBeamException(
            BAD_SETTING,
            "it distributes rows to %s, which Hop does by dealing them out locally but by copying them on Beam"
                .formatted(MainBeamException.quoteAll(targets)))
        .withFix("say which you mean with --distribute=deal or --distribute=copy");
  }

  String describe() {
    return this == DEAL
        ? "deals its rows out to its hops in turn, as Hop does locally"
        : "copies its rows to every hop, as Hop does on Beam";
  }

  List<Rows> share(BindContext context, Rows rows, int hops) {
    if (this != DEAL) {
      return Collections.nCopies(hops, rows);
    }
    Runs runs = new Runs(context, rows, List.of());
    Column number = runs.number();
    Rows numbered = runs.toRows();
    Expression turn =
        Calls.strict(
            "turn",
            INTEGER,
            () -> (values, row, out) -> out.addLong((values[0].getLong(row) - 1) % hops),
            number);
    return IntStream.range(0, hops)
        .mapToObj(hop -> context.filter(numbered, Comparison.EQUAL.of(turn, Literal.of(hop))))
        .toList();
  }
}
