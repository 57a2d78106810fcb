package org.bulkhead.botdetect.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "botdetect", name = "status", description = "Shows the lengths of the lists")
public final class BotdetectStatusCommand extends ShellCommand {
    @Override
    protected void run() {
        printFields(service(BotdetectService.class).status());
    }
}
