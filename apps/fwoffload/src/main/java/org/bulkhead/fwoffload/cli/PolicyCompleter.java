package org.bulkhead.fwoffload.cli;

import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.northbound.api.ChoicesCompleter;

/** Offers the policies. */
@Service
public final class PolicyCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return Arrays.stream(Settings.Policy.values());
    }
}
