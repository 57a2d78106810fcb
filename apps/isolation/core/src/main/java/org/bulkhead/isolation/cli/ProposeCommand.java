package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;

@Service
@Command(
        scope = "isolation",
        name = "propose",
        description = "Prints a policy that would allow what was answered in audit mode")
public final class ProposeCommand extends ShellCommand {
    @Override
    protected void run() {
        print(Isolation.service().proposal());
    }
}
