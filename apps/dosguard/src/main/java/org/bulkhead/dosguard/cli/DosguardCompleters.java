package org.bulkhead.dosguard.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.onlab.osgi.DefaultServiceDirectory;

/** What Tab offers for the arguments of dosguard's commands. */
public final class DosguardCompleters {
    private DosguardCompleters() {}

    private static DosguardService dosguard() {
        return DefaultServiceDirectory.getService(DosguardService.class);
    }

    @Service
    public static final class IncidentCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return dosguard().incidents().stream().map(incident -> incident.id);
        }
    }

    @Service
    public static final class MitigationCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return dosguard().mitigations().stream().map(incident -> incident.id);
        }
    }
}
