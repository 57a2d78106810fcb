package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.GuestInfo;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "guests", description = "Lists vouchers and guests")
public final class GuestsCommand extends ListCommand<GuestInfo> {
    public GuestsCommand() {
        super("guests", "id", "state", "name", "sponsor", "decidedBy", "until", "note");
    }

    @Override
    protected Iterable<GuestInfo> rows() {
        return PortalCommand.portal().guests();
    }
}
