package org.bulkhead.sizing.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ListCommand;
import org.bulkhead.sizing.api.ProfileSummary;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "profiles", description = "Lists the profiles")
public final class FunctionProfilesCommand extends ListCommand<ProfileSummary> {
    public FunctionProfilesCommand() {
        super("profiles", "name", "samples", "configurations", "chosen");
    }

    @Override
    protected List<ProfileSummary> rows() {
        return service(SizingService.class).profiles();
    }
}
