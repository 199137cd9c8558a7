package io.mainbeam.transform.flow;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.expr.Literal;
import io.mainbeam.expr.Ranks;
import io.mainbeam.expr.function.Collations;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.MergedInputs;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Hop's "Sorted merge": the rows of all inputs, in the order of some keys. */
@Summary(name = "Sorted merge", note = "Rows with equal keys come in the order of the hops.")
public record SortedMerge(@JsonProperty("fields/field") List<Key> keys) implements Transform {
  public record Key(String name, boolean ascending) {}

  @Override
  public Outputs bind(BindContext context) {
    return merge(context, Inputs.named(context, context.inputNames()));
  }

  /** The keys of the map name the inputs. */
  public Rows merge(BindContext context, Map<String, Rows> inputs) {
    Rows first = inputs.values().iterator().next();
    List<Integer> places =
        keys.stream().map(key -> first.fields().indexOf(first.field(key.name()))).toList();
    return MergedInputs.merge(
        context,
        inputs,
        (rows, input) -> {
          List<Ranks.Part> parts = new ArrayList<>();
          for (int key = 0; key < keys.size(); key++) {
            // As in Hop, the first input's collation applies to all.
            int index = places.get(key);
            parts.add(
                new Ranks.Part(
                    Collations.key(
                        first
                            .fields()
                            .get(index)
                            .operand()
                            .with(rows.fields().get(index).column())),
                    keys.get(key).ascending() ? Ranks.Kind.ASCENDING : Ranks.Kind.DESCENDING));
          }
          parts.add(new Ranks.Part(Literal.of(input), Ranks.Kind.RANK));
          parts.add(new Ranks.Part(rows.rank(), Ranks.Kind.RANK));
          return Ranks.by(parts);
        });
  }
}
