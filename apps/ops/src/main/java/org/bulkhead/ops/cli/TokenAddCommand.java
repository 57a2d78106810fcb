package org.bulkhead.ops.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.ops.operator.OperatorManager;
import org.bulkhead.ops.operator.TokenInfo;
import org.bulkhead.ops.operator.TokenRequest;

@Service
@Command(scope = "bulkhead", name = "token-add", description = "Makes an API token, and prints it once")
public final class TokenAddCommand extends ShellCommand {
    @Option(name = "--api", description = "An API that it opens, such as dosguard; repeatable", multiValued = true)
    private List<String> apis;

    @Option(name = "--seconds", description = "How long it works; 90 days by default")
    private String seconds;

    @Argument(name = "name", required = true, description = "What it is for")
    private String name;

    @Argument(index = 1, name = "role", required = true, description = "viewer, approver, helpdesk or admin")
    private String role;

    @Override
    protected void run() {
        TokenInfo.IssuedToken issued =
                service(OperatorManager.class).tokens().issue(arguments(TokenRequest.class), operator());
        print(issued, issued.token);
    }
}
