package org.bulkhead.isolation.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ChoicesCompleter;

/** Offers the services' names. */
@Service
public final class ServiceCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return Isolation.service().policy().services.stream().map(service -> service.name);
    }
}
