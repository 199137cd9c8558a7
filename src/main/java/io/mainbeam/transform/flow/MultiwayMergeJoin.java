package io.mainbeam.transform.flow;

import static io.mainbeam.error.ErrorCode.BAD_SETTING;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.Settings;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import io.mainbeam.transform.combine.KeyJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Hop's "Multiway merge join".
 *
 * @param keys for each input, the names of its keys with commas between them
 */
@Summary(name = "Multiway merge join", note = "The inputs need no sort.")
record MultiwayMergeJoin(String joinType, List<String> inputs, List<String> keys)
    implements Transform {
  record Saved(
      @JsonProperty("join_type") String joinType,
      @JsonProperty("transforms/transform") List<String> inputs,
      @JsonProperty("keys/key") List<String> keys,
      @JsonProperty("number_input") int numberedInputs) {}

  /** Older files name the inputs in tags of their own: transform0, transform1 and so on. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static MultiwayMergeJoin read(JsonNode settings) {
    Saved saved = Settings.read(settings, Saved.class);
    List<String> numbered =
        IntStream.range(0, saved.numberedInputs())
            .mapToObj(place -> settings.path("transform" + place).asText())
            .takeWhile(name -> !name.isEmpty())
            .toList();
    return new MultiwayMergeJoin(
        saved.joinType(), numbered.isEmpty() ? saved.inputs() : numbered, saved.keys());
  }

  @Override
  public Outputs bind(BindContext context) {
    List<String> names = inputs.isEmpty() ? context.inputNames() : inputs;
    if (names.size() != keys.size()) {
      throw new MainBeamException(
              BAD_SETTING,
              "there are %s inputs, but keys for %s".formatted(names.size(), keys.size()))
          .withFix("choose the join keys of each input");
    }
    // As in Hop, an input whose hop is disabled is left out.
    Set<String> enabled = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    enabled.addAll(context.inputNames());
    List<KeyJoin.Input> joined = new ArrayList<>();
    Inputs.named(
            context,
            names.stream().filter(name -> enabled.contains(name) || !context.exists(name)).toList())
        .forEach((name, rows) ->
            joined.add(
                new KeyJoin.Input(
                    rows,
                    Splitter.on(',').trimResults().splitToList(keys.get(names.indexOf(name))))));
    KeyJoin join =
        KeyJoin.of(
            context,
            joined,
            Settings.choose(
                "the join type",
                joinType,
                Map.of("INNER", KeyJoin.Unmatched.NONE, "FULL OUTER", KeyJoin.Unmatched.ALL)));
    // Within a key, the first input's row changes fastest.
    return join.toProjection(context, Lists.reverse(join.sides())).toRows();
  }
}
