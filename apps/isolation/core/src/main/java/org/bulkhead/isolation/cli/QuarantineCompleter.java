package org.bulkhead.isolation.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ChoicesCompleter;

/** Offers the addresses of devices in quarantine. */
@Service
public final class QuarantineCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return Isolation.service().quarantines().stream().map(quarantine -> quarantine.address);
    }
}
