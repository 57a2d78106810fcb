package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.policy.Enforcement;
import org.bulkhead.isolation.web.PolicyChangeView;
import org.bulkhead.isolation.web.PolicyEditor;

@Service
@Command(
        scope = "isolation",
        name = "enforce",
        description = "Sets the switches, ports and groups that are left out of audit mode")
public final class EnforceCommand extends PolicyChangeCommand {
    @Option(name = "--switch", description = "A switch's name or id; repeatable", multiValued = true)
    private List<String> switches;

    @Option(name = "--port", description = "Such as s4/7; repeatable", multiValued = true)
    private List<String> ports;

    @Option(
            name = "--group",
            description = "Of the user who last signed in on a device; repeatable",
            multiValued = true)
    private List<String> groups;

    @Override
    protected PolicyChangeView change(PolicyEditor policy) {
        return policy.setEnforced(arguments(Enforcement.class));
    }
}
