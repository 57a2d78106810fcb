package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.web.IsolationRequests;
import org.bulkhead.isolation.web.PolicyChangeView;
import org.bulkhead.isolation.web.PolicyEditor;

@Service
@Command(scope = "isolation", name = "device-confirm", description = "Adds waiting devices to the policy")
public final class DeviceConfirmCommand extends PolicyChangeCommand {
    @Argument(name = "macs", description = "Their MAC addresses", required = true, multiValued = true)
    private List<String> macs;

    @Override
    protected PolicyChangeView change(PolicyEditor policy) {
        return policy.confirmDevices(arguments(IsolationRequests.DeviceConfirmation.class).macs);
    }
}
