package io.mainbeam.transform.reshape;

import static io.mainbeam.error.ErrorCode.TYPE_MISMATCH;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Lists;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.flow.SortedMerge;
import io.mainbeam.value.ValueType;
import java.util.List;

/**
 * Hop's "Sorted schema merge": merges inputs by the names of their fields, in the order of some
 * keys.
 */
@Summary(
    name = "Sorted schema merge",
    note = "As in Hop, the last hop comes first, for the fields and for rows with equal keys.")
record SortedSchemaMerge(@JsonProperty("sort_keys/sort_key") List<SortedMerge.Key> keys)
    implements Transform {
  @Override
  public Outputs bind(BindContext context) {
    for (SortedMerge.Key key : Require.some("sort key", keys)) {
      List<ValueType> types =
          context.inputNames().stream()
              .map(input ->
                  Require.about(
                      "the input", input, () -> context.input(input).field(key.name()).type()))
              .distinct()
              .toList();
      if (types.size() > 1) {
        throw new MainBeamException(
                TYPE_MISMATCH,
                "the key %s has the types %s".formatted(MainBeamException.quote(key.name()), types))
            .withFix("give it one type in all inputs, with Select values");
      }
    }
    return new SortedMerge(keys)
        .merge(context, SchemaUnion.of(context, Lists.reverse(context.inputNames())));
  }
}
