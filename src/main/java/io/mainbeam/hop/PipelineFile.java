package io.mainbeam.hop;

import static io.mainbeam.error.ErrorCode.BAD_FILE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.mainbeam.error.MainBeamException;
import io.mainbeam.error.Place;
import io.mainbeam.files.FileStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a {@code .hpl} file says. Names of transforms compare without case. */
public record PipelineFile(
    String path,
    String name,
    List<Parameter> parameters,
    List<TransformEntry> transforms,
    List<Hop> hops,
    List<ErrorHop> errorHops) {

  /** A {@code <transform>} element; the settings hold all of it. */
  public record TransformEntry(
      Place place, boolean distributes, Position position, JsonNode settings) {
    public String name() {
      return place.transform();
    }
  }

  /** Where Hop's editor draws a transform. */
  public record Position(@JsonProperty("xloc") int x, @JsonProperty("yloc") int y) {}

  public record Parameter(String name, @JsonProperty("default_value") String defaultValue) {}

  public record Hop(String from, String to, @Nullable Boolean enabled) {
    public boolean isEnabled() {
      return enabled == null || enabled;
    }
  }

  public record ErrorHop(
      @JsonProperty("source_transform") String from,
      @JsonProperty("target_transform") String to,
      @JsonProperty("nr_valuename") String countField,
      @JsonProperty("descriptions_valuename") String descriptionField,
      @JsonProperty("fields_valuename") String fieldsField,
      @JsonProperty("codes_valuename") String codeField,
      @JsonProperty("max_errors") String mostErrors,
      @JsonProperty("max_pct_errors") String mostPercent,
      @JsonProperty("min_pct_rows") String leastRows) {}

  private record Outline(
      @JsonProperty("info/name") String name,
      @JsonProperty("order/hop") List<Hop> hops,
      @JsonProperty("transform_error_handling/error") List<ErrorHop> errorHops) {}

  private record Info(@JsonProperty("parameters/parameter") List<Parameter> parameters) {}

  private record Common(String name, String type, @Nullable Boolean distribute) {}

  public static PipelineFile read(FileStore files, String path) {
    XmlTree tree = XmlTree.parse(path, SmallFiles.read(files, path, "pipeline"));
    if (!tree.rootName().equals("pipeline")) {
      throw new MainBeamException(
              BAD_FILE, "%s holds a <%s>, not a <pipeline>".formatted(path, tree.rootName()))
          .withFix("give a .hpl file; workflows do not run on Beam");
    }
    String file = FileStore.nameOf(path);
    List<TransformEntry> transforms = new ArrayList<>();
    for (XmlTree.Child element : tree.children("transform")) {
      Common common = Settings.read(element.content(), Common.class);
      transforms.add(
          new TransformEntry(
              new Place(file, element.line(), common.name(), common.type()),
              requireNonNullElse(common.distribute(), true),
              Settings.read(element.content().path("GUI"), Position.class),
              element.content()));
    }
    Outline outline = Settings.read(tree.root(), Outline.class);
    List<Parameter> parameters = Settings.read(tree.root().path("info"), Info.class).parameters();
    String name = outline.name().isEmpty() ? file.replaceFirst("\\.hpl$", "") : outline.name();
    return new PipelineFile(
        files.resolve(path), name, parameters, transforms, outline.hops(), outline.errorHops());
  }

  public String file() {
    return FileStore.nameOf(path);
  }

  /** Whether the pipeline can only have run on Hop's Beam engines. */
  public boolean hasBeamTransform() {
    return transforms.stream().anyMatch(entry -> entry.place().type().startsWith("Beam"));
  }

  /** The pipeline without some transforms and their hops. */
  public PipelineFile without(Predicate<String> isRemoved) {
    return new PipelineFile(
        path,
        name,
        parameters,
        transforms.stream().filter(entry -> !isRemoved.test(entry.name())).toList(),
        hops.stream()
            .filter(hop -> !isRemoved.test(hop.from()) && !isRemoved.test(hop.to()))
            .toList(),
        errorHops);
  }

  /** The pipeline with {@code mapper} applied to each transform's type id. */
  public PipelineFile mapTypeIds(UnaryOperator<String> mapper) {
    List<TransformEntry> mapped = new ArrayList<>();
    for (TransformEntry entry : transforms) {
      Place old = entry.place();
      mapped.add(
          new TransformEntry(
              new Place(old.file(), old.line(), old.transform(), mapper.apply(old.type())),
              entry.distributes(),
              entry.position(),
              entry.settings()));
    }
    return new PipelineFile(path, name, parameters, mapped, hops, errorHops);
  }

  /** Sets the variables that Hop derives from a pipeline's file. */
  public void setInternalVariables(Variables variables) {
    String folder = FileStore.folderOf(path).replaceFirst("[/\\\\]$", "");
    Map.of(
            "Internal.Pipeline.Name", name,
            "Internal.Pipeline.Filename.Name", file(),
            "Internal.Pipeline.Filename.Directory", folder,
            "Internal.Entry.Current.Folder", folder)
        .forEach((variable, value) -> variables.set(variable, value, "the pipeline file"));
  }
}
