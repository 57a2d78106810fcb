package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.web.IsolationRequests;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.runtime.api.Json;

@Service
@Command(scope = "isolation", name = "grant", description = "Lets a device use a service")
public final class GrantCommand extends ShellCommand {
    @Argument(index = 0, name = "address", description = "An address of the device", required = true)
    @Completion(IsolationCompleters.AddressCompleter.class)
    private String address;

    @Argument(index = 1, name = "service", description = "The service", required = true)
    @Completion(IsolationCompleters.ServiceCompleter.class)
    private String service;

    @Argument(index = 2, name = "seconds", description = "For how long; an hour unless given")
    private String seconds;

    @Option(name = "--idempotency-key", description = "A repeat with the same key makes no second grant")
    private String idempotencyKey;

    @Option(name = "--user", description = "Whom it is for, if not the user who last signed in on the device")
    private String user;

    @Option(name = "--reason", description = "Why, for the audit log")
    private String reason;

    @Override
    protected void run() {
        Grant grant = arguments(IsolationRequests.NewGrant.class)
                .submit(service(IsolationService.class), idempotencyKey, actingAs(Role.HELPDESK));
        print(
                grant,
                "Grant " + grant.id + " lasts until " + Json.time(grant.expires)
                        + (grant.skipsApproval ? ". It skips the approval that " + grant.service + " asks for." : ""));
    }
}
