package org.bulkhead.botdetect.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.botdetect.api.ListedHost;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.UserInput;

@Service
@Command(scope = "botdetect", name = "evidence", description = "Shows why a host is listed")
public final class EvidenceCommand extends ShellCommand {
    @Argument(name = "address", description = "The host", required = true)
    private String address;

    @Override
    protected void run() {
        ListedHost host = service(BotdetectService.class).host(Addresses.address(UserInput.named("address", address)));
        List<String> lines = new ArrayList<>(
                List.of(host.address + " is a " + host.verdict + (host.quarantined ? ", and in quarantine" : "")));
        host.spared.ifPresent(why -> lines.add("It is not quarantined, because " + why));
        host.evidence.forEach(each -> lines.add("  " + each.detector + ": " + each.text));
        print(host, lines);
    }
}
