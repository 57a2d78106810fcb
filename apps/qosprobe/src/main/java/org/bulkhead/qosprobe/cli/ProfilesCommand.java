package org.bulkhead.qosprobe.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ListCommand;
import org.bulkhead.qosprobe.api.ProbeProfile;
import org.bulkhead.qosprobe.api.QosprobeService;

@Service
@Command(scope = "qosprobe", name = "profiles", description = "Lists the switches that have been probed")
public final class ProfilesCommand extends ListCommand<ProbeProfile> {
    public ProfilesCommand() {
        super("profiles", "device", "make", "fitness", "stale", "queueSelection", "tableCapacity", "reason");
    }

    @Override
    protected List<ProbeProfile> rows() {
        return service(QosprobeService.class).profiles();
    }
}
