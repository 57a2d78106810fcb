package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.DeviceCandidate;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(
        scope = "isolation",
        name = "device-candidates",
        description = "Lists the devices with no user that wait for confirmation")
public final class DeviceCandidatesCommand extends ListCommand<DeviceCandidate> {
    public DeviceCandidatesCommand() {
        super("candidates", "mac", "name", "type", "origin", "attachment", "addresses");
    }

    @Override
    protected List<DeviceCandidate> rows() {
        return service(IsolationService.class).inventory().candidates();
    }
}
