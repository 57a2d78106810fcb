package org.bulkhead.fwoffload.cli;

import java.util.Map;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.onlab.osgi.DefaultServiceDirectory;

/** Offers the firewalls' names. */
@Service
public final class FirewallCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return DefaultServiceDirectory.getService(OffloadService.class)
                .firewalls(Map.of())
                .findValuesAsText("name")
                .stream();
    }
}
