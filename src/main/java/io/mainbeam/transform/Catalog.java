package io.mainbeam.transform;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;

import io.mainbeam.error.MainBeamException;
import io.mainbeam.hop.PipelineFile;
import io.mainbeam.hop.Settings;
import java.util.Collections;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;

/** The transforms that the plugins on the class path supply. */
public final class Catalog {
  private final Map<String, Class<? extends Transform>> transforms = new TreeMap<>();

  public Catalog() {
    ServiceLoader.load(Plugin.class, Plugin.class.getClassLoader())
        .forEach(plugin -> transforms.putAll(plugin.transforms()));
  }

  public Set<String> typeIds() {
    return Collections.unmodifiableSet(transforms.keySet());
  }

  /** The registered spelling of a type id, which Hop matches ignoring case. */
  String normalizeTypeId(String typeId) {
    return transforms.containsKey(typeId)
        ? typeId
        : transforms.keySet().stream().filter(typeId::equalsIgnoreCase).findFirst().orElse(typeId);
  }

  Transform read(PipelineFile.TransformEntry entry) {
    Class<? extends Transform> type = transforms.get(entry.place().type());
    if (type == null) {
      throw Meaningless.refusalOf(entry.place().type())
          .orElseGet(() ->
              new MainBeamException(
                      NOT_SUPPORTED,
                      "transforms of type %s are not supported"
                          .formatted(MainBeamException.quote(entry.place().type())))
                  .withFix("use one of the types that --list-transforms prints"));
    }
    return Settings.read(entry.settings(), type);
  }
}
