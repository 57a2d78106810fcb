package org.bulkhead.botdetect.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "botdetect", name = "dismissal-remove", description = "Takes a dismissal back")
public final class DismissalRemoveCommand extends ShellCommand {
    @Argument(name = "id", description = "The dismissal", required = true)
    private String id;

    @Override
    protected void run() {
        print(service(BotdetectService.class).removeDismissal(id, admin()), "Removed " + id);
    }
}
