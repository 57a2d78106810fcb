package org.bulkhead.isolation.model;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.onosproject.net.DeviceId;

/** How isolation is doing. */
public final class Status {
    /** Isolation's share of one switch's table. */
    public static final class Table {
        public final DeviceId device;
        public final boolean connected;
        public final int rules;
        /** Absent while nobody has configured it and the switch has not been found full. */
        public final OptionalInt capacity;

        public Table(DeviceId device, boolean connected, int rules, OptionalInt capacity) {
            this.device = device;
            this.connected = connected;
            this.rules = rules;
            this.capacity = capacity;
        }
    }

    public final Map<String, Long> counts;
    /** Those in force, which after a value out of range are not what ONOS shows. */
    public final Map<String, Integer> settings;

    /** The settings that are on or off. */
    public final Map<String, Boolean> options;

    public final List<Table> tables;
    /** What undermines isolation right now. */
    public final List<String> warnings;

    public Status(Map<String, Long> counts, Map<String, Integer> settings, List<Table> tables, List<String> warnings) {
        this(counts, settings, Map.of(), tables, warnings);
    }

    public Status(
            Map<String, Long> counts,
            Map<String, Integer> settings,
            Map<String, Boolean> options,
            List<Table> tables,
            List<String> warnings) {
        this.options = options;
        this.counts = counts;
        this.settings = settings;
        this.tables = tables;
        this.warnings = warnings;
    }
}
