package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.web.PolicyChangeView;
import org.bulkhead.isolation.web.PolicyEditor;

@Service
@Command(
        scope = "isolation",
        name = "rollback",
        description = "Puts an earlier revision's policy in force, as a new revision")
public final class RollbackCommand extends PolicyChangeCommand {
    @Argument(name = "number", description = "The revision", required = true)
    private String number;

    @Override
    protected PolicyChangeView change(PolicyEditor policy) {
        return policy.rollBack(number);
    }
}
