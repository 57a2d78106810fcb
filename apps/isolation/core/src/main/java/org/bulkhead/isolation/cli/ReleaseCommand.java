package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.isolation.web.IsolationRequests;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "isolation", name = "release", description = "Ends a device's quarantine")
public final class ReleaseCommand extends ShellCommand {
    @Argument(
            index = 0,
            name = "device",
            description = "Its MAC address, or the address it was quarantined under",
            required = true)
    @Completion(IsolationCompleters.QuarantineCompleter.class)
    private String device;

    @Override
    protected void run() {
        IsolationService isolation = service(IsolationService.class);
        Actor actor = actingAs(Role.HELPDESK);
        Quarantine ended = isolation.release(IsolationRequests.quarantinedDevice(isolation, device), actor);
        print(ended, "Released " + Addresses.format(ended.mac));
    }
}
