package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.web.BindingView;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "bindings", description = "Lists the devices and their addresses")
public final class BindingsCommand extends ListCommand<BindingView> {
    public BindingsCommand() {
        super("bindings", "id", "attachment", "vlan", "mac", "addresses", "user");
    }

    @Override
    protected List<BindingView> rows() {
        return BindingView.all(service(IsolationService.class));
    }
}
