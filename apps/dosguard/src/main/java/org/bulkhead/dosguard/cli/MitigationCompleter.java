package org.bulkhead.dosguard.cli;

import java.util.Map;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.onlab.osgi.DefaultServiceDirectory;

/** Offers the active mitigations' ids. */
@Service
public final class MitigationCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return DefaultServiceDirectory.getService(DosguardService.class)
                .mitigations(Map.of())
                .findValuesAsText("id")
                .stream();
    }
}
