package org.bulkhead.isolation.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ChoicesCompleter;

/** Offers the campus's networks, and the two shorthands. */
@Service
public final class AuditModeCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return Stream.concat(Stream.of("all", "off"), Isolation.service().policy().networks.stream());
    }
}
