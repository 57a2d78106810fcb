package org.bulkhead.botdetect.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.botdetect.api.Dismissal;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(
        scope = "botdetect",
        name = "dismiss",
        description = "Says that a listed host is not a bot, and ends its quarantine")
public final class DismissCommand extends ShellCommand {
    @Argument(name = "address", description = "The host", required = true)
    private String address;

    @Option(name = "--note", description = "Why")
    private String note;

    @Override
    protected void run() {
        printFields(service(BotdetectService.class).dismiss(arguments(Dismissal.DismissalRequest.class), admin()));
    }
}
