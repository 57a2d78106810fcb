package org.bulkhead.qosprobe.api;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/** What a run finds out, and the settings that it takes besides the common ones. */
public enum Experiment {
    GUARANTEE("stageSeconds", "bottleneckKbps", "queues", "dscp", "guaranteedKbps"),
    FLOOD("stageSeconds", "bottleneckKbps", "queues", "dscp", "guaranteedKbps"),
    PRIORITY("stageSeconds", "bottleneckKbps", "queues", "dscp"),
    INVERTED_PRIORITY("stageSeconds", "bottleneckKbps", "queues", "dscp"),
    METER("stageSeconds", "meterKbps"),
    RULE_DELAY("maxMillis"),
    PACKET_IN_DELAY("maxMillis"),
    INSTALL_RATE("rules", "minRulesPerSecond"),
    TABLE_CAPACITY("fillTable", "rules", "minRules");

    public final List<String> settings;

    Experiment(String... settings) {
        this.settings = List.of(settings);
    }

    public boolean usesQueues() {
        return settings.contains("queues");
    }

    public boolean hasGuarantees() {
        return settings.contains("guaranteedKbps");
    }

    public boolean hasStages() {
        return settings.contains("stageSeconds");
    }

    /** Whether it measures the whole switch, which other runs on it would disturb. */
    public boolean needsWholeSwitch() {
        return this == INSTALL_RATE || this == TABLE_CAPACITY;
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
