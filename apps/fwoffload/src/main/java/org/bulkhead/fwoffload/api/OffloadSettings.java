package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import lombok.AccessLevel;
import lombok.AllArgsConstructor;
import lombok.EqualsAndHashCode;
import lombok.With;
import org.bulkhead.northbound.api.UserInput;

/** The tunables of offloading, under the names of their component properties. */
@EqualsAndHashCode
@AllArgsConstructor(access = AccessLevel.PRIVATE)
public final class OffloadSettings {
    /** The policies that can be chosen. */
    public enum Policy {
        DURATION,
        BYTES,
        BASELINE,
        SAMPLE_PLUS,
        FIRST_PACKET,
        COUPON,
        ADAPTIVE;

        @Override
        public String toString() {
            return spelling(this);
        }
    }

    /** What learns from first packets. */
    public enum Classifier {
        TREE,
        FOREST,
        NAIVE_BAYES;

        @JsonValue
        @Override
        public String toString() {
            return spelling(this);
        }
    }

    public static final OffloadSettings DEFAULTS = read(Map.of());
    public static final int MAX_TABLE = 10_000_000;

    @With
    public final Policy policy;
    /** The most rules that bypasses may have on one switch. */
    @With
    @JsonIgnore
    public final int tableBudget;

    public final int idleMillis;
    public final int durationMillis;
    public final int thresholdBytes;
    /** A connection of more than this is what the classifier learns to find. */
    public final int elephantBytes;

    /** The share of a busy network's connections that the adaptive policy keeps within. */
    public final int offloadPercent;

    public final Classifier classifier;
    public final Set<String> priorityServices;
    public final Set<String> excludedServices;

    private OffloadSettings(UserInput in) {
        policy = in.field("policy").optional(name -> name.oneOf(Policy.class)).orElse(Policy.ADAPTIVE);
        tableBudget = in.integerOr("tableBudget", 1_000, 0, MAX_TABLE);
        idleMillis = in.integerOr("idleMillis", 3_000, 1_000, 600_000);
        durationMillis = in.integerOr("durationMillis", 1_000, 0, 86_400_000);
        thresholdBytes = in.integerOr("thresholdBytes", 10_000, 0, Integer.MAX_VALUE);
        elephantBytes = in.integerOr("elephantBytes", 10_000, 1, Integer.MAX_VALUE);
        offloadPercent = in.integerOr("offloadPercent", 3, 1, 100);
        classifier = in.field("classifier")
                .optional(name -> name.oneOf(Classifier.class))
                .orElse(Classifier.TREE);
        priorityServices = services(in, "priorityServices");
        excludedServices = services(in, "excludedServices");
    }

    /** What is absent has its default, and other names are ignored. */
    public static OffloadSettings read(Map<String, String> properties) {
        return new OffloadSettings(UserInput.of(properties));
    }

    @JsonProperty("priorityServices")
    String priorityList() {
        return String.join(",", priorityServices);
    }

    @JsonProperty("excludedServices")
    String excludedList() {
        return String.join(",", excludedServices);
    }

    private static Set<String> services(UserInput in, String name) {
        String list = in.field(name).optional(UserInput::text).orElse("");
        return ImmutableSet.copyOf(
                Splitter.on(',').trimResults().omitEmptyStrings().split(list));
    }

    private static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
