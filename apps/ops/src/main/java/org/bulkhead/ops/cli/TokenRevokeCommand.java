package org.bulkhead.ops.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.ops.operator.OperatorManager;

@Service
@Command(scope = "bulkhead", name = "token-revoke", description = "Revokes an API token")
public final class TokenRevokeCommand extends ShellCommand {
    @Argument(name = "name", required = true, description = "The token")
    private String name;

    @Override
    protected void run() {
        print(service(OperatorManager.class).tokens().revoke(name, admin()), "Revoked " + name);
    }
}
