package org.bulkhead.fwoffload.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.onlab.osgi.DefaultServiceDirectory;

/** What Tab offers for the arguments of fwoffload's commands. */
public final class OffloadCompleters {
    private OffloadCompleters() {}

    private static OffloadService offload() {
        return DefaultServiceDirectory.getService(OffloadService.class);
    }

    @Service
    public static final class AgentCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return offload().agents().names().stream();
        }
    }

    @Service
    public static final class FirewallCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return offload().firewalls().stream().map(firewall -> firewall.name);
        }
    }

    @Service
    public static final class PolicyCompleter extends ChoicesCompleter {
        @Override
        protected Stream<?> choices() {
            return Stream.of(OffloadSettings.Policy.values());
        }
    }
}
