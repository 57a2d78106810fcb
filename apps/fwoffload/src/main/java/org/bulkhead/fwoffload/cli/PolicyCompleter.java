package org.bulkhead.fwoffload.cli;

import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ChoicesCompleter;
import org.bulkhead.fwoffload.table.Settings;

/** Offers the policies. */
@Service
public final class PolicyCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return Arrays.stream(Settings.Policy.values());
    }
}
