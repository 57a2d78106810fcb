package org.bulkhead.telemetry.export;

import java.util.Optional;
import org.bulkhead.telemetry.api.FlowListener;

/** Somewhere that flows are sent to. */
public interface FlowExport extends FlowListener, AutoCloseable {
    /** Why the last flows were not sent. */
    Optional<String> failure();

    @Override
    void close();
}
