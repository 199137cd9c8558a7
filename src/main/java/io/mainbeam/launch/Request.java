package io.mainbeam.launch;

import io.mainbeam.plan.Tuning;
import io.mainbeam.transform.Distribution;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that the user asked for. */
record Request(
    String pipeline,
    String metadata,
    String runConfiguration,
    @Nullable String environmentFile,
    Map<String, String> variables,
    Map<String, String> beamOptions,
    Distribution distribution,
    boolean allowsEmptyInput,
    Tuning tuning) {}
