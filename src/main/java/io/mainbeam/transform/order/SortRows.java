package io.mainbeam.transform.order;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.expr.Ranks;
import io.mainbeam.expr.function.Collations;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.value.Format;
import java.text.Collator;
import java.util.ArrayList;
import java.util.List;

/**
 * Hop's "Sort rows": a stable sort, with null first when ascending and last when descending. It
 * only gives the rows a new rank; they move where something reads their order. Its settings for
 * memory and temporary files change no result, and Hop itself does not read "presorted".
 */
@Summary(name = "Sort rows")
record SortRows(
    @JsonProperty("fields/field") List<Key> keys, @JsonProperty("unique_rows") boolean unique)
    implements Transform {
  record Key(
      String name,
      boolean ascending,
      @JsonProperty("case_sensitive") boolean caseSensitive,
      @JsonProperty("collator_enabled") boolean collates,
      @JsonProperty("collator_strength") int strength) {
    Format.Collation collation() {
      if (collates && (strength < Collator.PRIMARY || strength > Collator.IDENTICAL)) {
        throw new MainBeamException(
                BAD_SETTING,
                "the collator strength of %s cannot be %s"
                    .formatted(MainBeamException.quote(name), strength))
            .withFix("use 0 (primary), 1 (secondary), 2 (tertiary) or 3 (identical)");
      }
      return new Format.Collation(!caseSensitive, collates ? strength : null);
    }
  }

  @Override
  public Outputs bind(BindContext context) {
    Rows rows = context.input();
    for (Key key : keys) {
      rows = Keys.collated(rows, key.name(), earlier -> key.collation());
    }
    if (unique) {
      rows = FirstRows.of(context, rows, parts(rows).stream().map(Ranks.Part::value).toList());
    }
    List<Ranks.Part> parts = new ArrayList<>(parts(rows));
    parts.add(new Ranks.Part(rows.rank(), Ranks.Kind.RANK));
    Projection row = new Projection(context, rows);
    row.rankBy(Ranks.by(parts));
    return row.toRows();
  }

  private List<Ranks.Part> parts(Rows rows) {
    return keys.stream()
        .map(key ->
            new Ranks.Part(
                Collations.key(rows.field(key.name()).operand()),
                key.ascending() ? Ranks.Kind.ASCENDING : Ranks.Kind.DESCENDING))
        .toList();
  }
}
