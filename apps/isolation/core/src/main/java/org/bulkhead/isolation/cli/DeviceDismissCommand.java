package org.bulkhead.isolation.cli;

import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.UserInput;

@Service
@Command(scope = "isolation", name = "device-dismiss", description = "Forgets an imported device")
public final class DeviceDismissCommand extends ShellCommand {
    @Argument(name = "mac", description = "Its MAC address", required = true)
    private String mac;

    @Override
    protected void run() {
        service(IsolationService.class).inventory().dismiss(Addresses.mac(UserInput.named("mac", mac)), admin());
        print(Map.of(), "Dismissed");
    }
}
