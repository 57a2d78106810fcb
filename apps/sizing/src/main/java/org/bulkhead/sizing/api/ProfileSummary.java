package org.bulkhead.sizing.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** A profile, and how well it can be modelled. */
@RequiredArgsConstructor
public final class ProfileSummary {
    public final String name;
    public final int samples;
    public final int configurations;

    @JsonPropertyDescription(
            "Best first; none during its run, or with too few configurations. Errors are natural logarithms of ratios, so 0.1 is about 10%.")
    public final List<ModelScore> models;

    public final Optional<String> chosen;
}
