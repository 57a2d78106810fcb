package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.isolation.web.IsolationRequests;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "isolation", name = "quarantine", description = "Cuts a device off from everything but DHCP")
public final class QuarantineCommand extends ShellCommand {
    @Argument(index = 0, name = "address", description = "An address of the device", required = true)
    @Completion(IsolationCompleters.AddressCompleter.class)
    private String address;

    @Argument(index = 1, name = "reason", description = "Why, for the audit log")
    private String reason;

    @Override
    protected void run() {
        IsolationRequests.NewQuarantine request = arguments(IsolationRequests.NewQuarantine.class);
        Quarantine quarantine = service(IsolationService.class)
                .quarantine(request.address, request.reason, false, actingAs(Role.HELPDESK));
        print(quarantine, "Quarantined " + Addresses.format(quarantine.mac));
    }
}
