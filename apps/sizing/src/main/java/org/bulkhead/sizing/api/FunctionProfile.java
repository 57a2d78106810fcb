package org.bulkhead.sizing.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.primitives.Doubles;
import java.util.List;
import lombok.AllArgsConstructor;
import lombok.NoArgsConstructor;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** The measurements of one network function. It is stored, exported and imported in this form. */
@NoArgsConstructor
@AllArgsConstructor
public final class FunctionProfile implements Validated {
    public static final int MAX_CONFIGURATIONS = 300;
    public static final int MAX_SAMPLES = 5 * MAX_CONFIGURATIONS;

    @JsonProperty(required = true)
    @Bounds(max = MAX_SAMPLES)
    public List<ProfileSample> samples;

    public int configurations() {
        return (int) samples.stream()
                .map(sample -> Doubles.asList(sample.inputs()))
                .distinct()
                .count();
    }

    @Override
    public void validate(UserInput sent) {
        if (configurations() > MAX_CONFIGURATIONS) {
            throw sent.field("samples").invalid("more than " + MAX_CONFIGURATIONS + " different working points");
        }
    }
}
