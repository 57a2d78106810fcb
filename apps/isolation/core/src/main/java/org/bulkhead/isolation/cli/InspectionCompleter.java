package org.bulkhead.isolation.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ChoicesCompleter;
import org.bulkhead.isolation.model.Inspection;

/** Offers the levels of inspection. */
@Service
public final class InspectionCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return Stream.of(Inspection.values());
    }
}
