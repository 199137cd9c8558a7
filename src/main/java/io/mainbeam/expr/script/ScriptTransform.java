package io.mainbeam.expr.script;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.RowLog;
import io.mainbeam.files.FileStore;
import io.mainbeam.hop.Variables;
import io.mainbeam.value.Conventions;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The transform, as a script sees it in {@code _transform_}. The public methods have the names that
 * scripts call.
 */
public final class ScriptTransform {
  /** What a script may ask about its job. {@code variables} is empty if it asks for none. */
  public record Surroundings(
      String transform,
      String pipeline,
      Variables variables,
      Conventions conventions,
      FileStore files,
      RowLayout input,
      RowLayout output)
      implements Serializable {}

  private final Surroundings surroundings;
  private final Map<String, String> ownVariables = new HashMap<>();

  /** The rows that the script has put since they were last taken. */
  final Queue<@Nullable Object[]> put = new ArrayDeque<>();

  long read;
  long written;
  long rejected;

  ScriptTransform(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  public String getTransformName() {
    return surroundings.transform();
  }

  public RowLayout getInputRowMeta() {
    return surroundings.input();
  }

  public RowLayout getOutputRowMeta() {
    return surroundings.output();
  }

  public @Nullable String getVariable(String name) {
    return ownVariables.containsKey(name)
        ? ownVariables.get(name)
        : surroundings.variables().get(name);
  }

  public @Nullable String getVariable(String name, @Nullable String otherwise) {
    String value = getVariable(name);
    return value == null ? otherwise : value;
  }

  public String resolve(String text) {
    Variables variables =
        ownVariables.isEmpty() ? surroundings.variables() : surroundings.variables().nested();
    ownVariables.forEach((name, value) -> variables.set(name, value, Variables.SCRIPT_SOURCE));
    return variables.resolve(text);
  }

  public void putRow(RowLayout layout, @Nullable Object[] row) {
    @Nullable Object[] values = Arrays.copyOf(row, surroundings.output().size());
    for (int place = 0; place < values.length; place++) {
      values[place] =
          ScriptValues.toJava(surroundings.output().getValueMeta(place).type(), values[place]);
    }
    add(values);
  }

  public void logBasic(String message) {
    RowLog.write(surroundings.transform(), List.of(MainBeamException.withoutControls(message)));
  }

  public void logError(String message) {
    logBasic(message);
  }

  public void logMinimal(String message) {
    logBasic(message);
  }

  /** Takes a row whose values have their fields' types. */
  void add(@Nullable Object[] values) {
    put.add(values);
    written++;
  }

  Surroundings surroundings() {
    return surroundings;
  }

  void setVariable(String name, String value) {
    ownVariables.put(name, value);
  }

  int variablesSet() {
    return ownVariables.size();
  }
}
