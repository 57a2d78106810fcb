package org.bulkhead.fwoffload.table;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;

/** The tunables of offloading, under the names of their component properties. */
public final class Settings {
    /** The policies that can be chosen. */
    public enum Policy {
        DURATION,
        BYTES,
        BASELINE,
        SAMPLE_PLUS,
        FIRST_PACKET,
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

        @Override
        public String toString() {
            return spelling(this);
        }
    }

    public static final Settings DEFAULTS = read(Map.of());
    public static final int MAX_TABLE = 10_000_000;

    public final Policy policy;
    /** The most rules that bypasses may have on one switch. */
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

    private Settings(Input in) {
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
    public static Settings read(Map<String, String> properties) {
        return new Settings(Input.of(properties));
    }

    public static List<String> names() {
        return Lists.newArrayList(DEFAULTS.toJson().fieldNames());
    }

    public ObjectNode toJson() {
        return Json.object()
                .put("policy", policy.toString())
                .put("tableBudget", tableBudget)
                .put("idleMillis", idleMillis)
                .put("durationMillis", durationMillis)
                .put("thresholdBytes", thresholdBytes)
                .put("elephantBytes", elephantBytes)
                .put("offloadPercent", offloadPercent)
                .put("classifier", classifier.toString())
                .put("priorityServices", String.join(",", priorityServices))
                .put("excludedServices", String.join(",", excludedServices));
    }

    private static Set<String> services(Input in, String name) {
        String list = in.field(name).optional(Input::text).orElse("");
        return ImmutableSet.copyOf(
                Splitter.on(',').trimResults().omitEmptyStrings().split(list));
    }

    private static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
