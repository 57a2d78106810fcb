package org.bulkhead.qosprobe.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.PageCommand;
import org.bulkhead.qosprobe.run.DefaultQosprobeService;

@Service
@Command(scope = "qosprobe", name = "profiles", description = "Lists the switches that have been probed")
public final class ProfilesCommand extends PageCommand {
    public ProfilesCommand() {
        super("profiles", "device", "make", "fitness", "stale", "queueSelection", "tableCapacity", "reason");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(DefaultQosprobeService.class).profiles(query);
    }
}
