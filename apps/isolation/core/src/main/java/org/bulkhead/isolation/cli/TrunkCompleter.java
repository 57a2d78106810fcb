package org.bulkhead.isolation.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ChoicesCompleter;

/** Offers one end of each link between switches. */
@Service
public final class TrunkCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return Isolation.service().trunks().stream().map(trunk -> trunk.port);
    }
}
