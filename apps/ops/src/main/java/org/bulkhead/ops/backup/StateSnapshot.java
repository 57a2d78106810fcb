package org.bulkhead.ops.backup;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.TreeMap;

/** All that a restore replaces. */
final class StateSnapshot {
    /** The entries of each store, as they are stored. */
    final Map<String, Map<String, String>> stores = new TreeMap<>();
    /** The properties of each component that differ from their defaults. */
    final Map<String, Map<String, String>> settings = new TreeMap<>();
    /** The network configuration of each app, by its key. */
    final Map<String, Map<String, JsonNode>> wiring = new TreeMap<>();
}
