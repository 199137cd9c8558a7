package io.mainbeam.transform.mapping;

import static io.mainbeam.error.ErrorCode.BAD_GRAPH;
import static io.mainbeam.error.ErrorCode.BAD_SETTING;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.RunConfiguration;
import io.mainbeam.hop.Variables;
import io.mainbeam.transform.BindContext;
import io.mainbeam.transform.Field;
import io.mainbeam.transform.Outputs;
import io.mainbeam.transform.Projection;
import io.mainbeam.transform.Require;
import io.mainbeam.transform.Rows;
import io.mainbeam.transform.SubPipeline;
import io.mainbeam.transform.Summary;
import io.mainbeam.transform.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hop's "Simple mapping": sends the rows through another pipeline, which becomes a part of this
 * one's plan.
 */
@Summary(
    name = "Simple mapping",
    note =
        "The sub-pipeline is planned with its caller, on the caller's engine. Of its run"
            + " configuration, only the variables count.")
record SimpleMapping(
    String filename,
    String runConfiguration,
    @JsonProperty("mappings/input") @Nullable Side input,
    @JsonProperty("mappings/output") @Nullable Side output,
    @JsonProperty("mappings/parameters") @Nullable Parameters parameters)
    implements Transform {
  record Side(
      @JsonProperty("mapping/connector") List<Rename> renames,
      @JsonProperty("mapping/rename_on_output") boolean renamesBack) {}

  /** On the way out too, Hop saves the old name as the parent's. */
  record Rename(@JsonProperty("parent") String from, @JsonProperty("child") String to) {}

  record Parameters(
      @JsonProperty("variablemapping") List<Setting> settings,
      @JsonProperty("inherit_all_vars") boolean inherits) {}

  record Setting(String variable, @JsonProperty("input") String value) {}

  @Override
  public Outputs bind(BindContext context) {
    Rows rows = context.input();
    if (filename.isEmpty()) {
      throw new MainBeamException(BAD_SETTING, "it names no pipeline")
          .withFix("choose the file of the mapping");
    }
    PipelineFile pipeline =
        PipelineFile.read(context.files(), context.variables().resolveFully(filename));
    List<Rename> inward = input == null ? List.of() : input.renames();
    inward.forEach(rename -> rows.field(rename.from()));
    Rows result =
        context.inline(
            new SubPipeline(
                pipeline,
                variables(pipeline, context),
                only(MappingPlugin.INPUT, pipeline),
                renamed(context, rows, inward),
                only(MappingPlugin.OUTPUT, pipeline)));
    if (input != null && input.renamesBack()) {
      result =
          renamed(
              context,
              result,
              inward.stream().map(rename -> new Rename(rename.to(), rename.from())).toList());
    }
    return output == null ? result : renamed(context, result, output.renames());
  }

  /** The caller's variables, under the mapping's own. */
  private Variables variables(PipelineFile pipeline, BindContext context) {
    Variables outer = context.variables();
    Variables variables = outer.nested();
    pipeline.setInternalVariables(variables);
    String configuration = outer.resolveFully(runConfiguration);
    if (!configuration.isEmpty()) {
      context
          .metadata()
          .get(RunConfiguration.TYPE, configuration, RunConfiguration.class)
          .variables()
          .forEach(variable ->
              variables.set(variable.name(), variable.value(), "the mapping's run configuration"));
    }
    Parameters given = requireNonNullElse(parameters, new Parameters(List.of(), true));
    for (PipelineFile.Parameter parameter : pipeline.parameters()) {
      if (!given.inherits() || requireNonNullElse(variables.get(parameter.name()), "").isEmpty()) {
        variables.set(parameter.name(), parameter.defaultValue(), "the parameter's default");
      }
    }
    String source = "the mapping " + MainBeamException.quote(context.name());
    for (Setting setting : given.settings()) {
      String value = outer.resolve(setting.value());
      if (value.isBlank()) {
        variables.setIfAbsent(setting.variable(), value, source);
      } else {
        variables.set(setting.variable(), value, source);
      }
    }
    return variables;
  }

  private static String only(String type, PipelineFile pipeline) {
    List<String> names =
        pipeline.transforms().stream()
            .filter(entry -> entry.place().type().equalsIgnoreCase(type))
            .map(PipelineFile.TransformEntry::name)
            .toList();
    if (names.size() != 1) {
      throw new MainBeamException(
              BAD_GRAPH,
              "%s needs one transform of type %s, but has %s"
                  .formatted(pipeline.file(), type, MainBeamException.quoteAll(names)))
          .withFix("give it exactly one");
    }
    return names.get(0);
  }

  /** All at once, so that two fields can swap names. A field that is not there is passed over. */
  private static Rows renamed(BindContext context, Rows rows, List<Rename> renames) {
    Projection row = new Projection(context, rows);
    row.removeAll();
    for (Field field : rows.fields()) {
      row.add(
          renames.stream()
              .filter(rename -> rename.from().equalsIgnoreCase(field.name()))
              .map(rename ->
                  Require.name(
                      "the new name of " + MainBeamException.quote(field.name()), rename.to()))
              .findFirst()
              .orElse(field.name()),
          field.operand());
    }
    return row.toRows();
  }
}
