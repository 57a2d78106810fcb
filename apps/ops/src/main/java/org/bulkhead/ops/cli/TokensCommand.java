package org.bulkhead.ops.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ListCommand;
import org.bulkhead.ops.operator.OperatorManager;
import org.bulkhead.ops.operator.TokenInfo;

@Service
@Command(scope = "bulkhead", name = "tokens", description = "Lists the API tokens")
public final class TokensCommand extends ListCommand<TokenInfo> {
    public TokensCommand() {
        super("tokens", "name", "role", "apis", "createdBy", "expires");
    }

    @Override
    protected List<TokenInfo> rows() {
        return service(OperatorManager.class).tokens().list();
    }
}
