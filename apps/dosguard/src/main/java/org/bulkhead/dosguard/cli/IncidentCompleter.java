package org.bulkhead.dosguard.cli;

import java.util.Map;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.onlab.osgi.DefaultServiceDirectory;

/** Offers the incidents' ids. */
@Service
public final class IncidentCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return DefaultServiceDirectory.getService(DosguardService.class)
                .incidents(Map.of())
                .findValuesAsText("id")
                .stream();
    }
}
