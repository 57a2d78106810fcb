package org.bulkhead.net.api;

import java.util.List;
import java.util.stream.Stream;

/** Keeps another app's records of ended flows in the flow history, within its limits. Telemetry provides it. */
public interface FlowArchive {
    /** Returns when they are written. */
    void add(String kind, List<?> records);

    /** Newest first. They are read only as far as they are consumed. */
    <T> Stream<T> read(String kind, Class<T> type);
}
