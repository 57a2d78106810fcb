package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;

@Service
@Command(scope = "isolation", name = "release", description = "Ends a device's quarantine")
public final class ReleaseCommand extends ShellCommand {
    @Argument(
            index = 0,
            name = "device",
            description = "Its MAC address, or the address it was quarantined under",
            required = true)
    @Completion(QuarantineCompleter.class)
    private String device;

    @Override
    protected void run() {
        JsonNode ended = Isolation.operations().release(device, admin());
        print(ended, "Released " + ended.get("mac").asText());
    }
}
