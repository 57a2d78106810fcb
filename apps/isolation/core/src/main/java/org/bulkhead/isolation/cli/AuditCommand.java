package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.audit.AuditSearch;
import org.bulkhead.common.cli.ListCommand;

@Service
@Command(scope = "isolation", name = "audit", description = "Searches the audit log, newest first")
public final class AuditCommand extends ListCommand {
    public AuditCommand() {
        super("events", "time", "type", "actor", "from", "count", "message");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return AuditSearch.page(service(AuditLog.class), query);
    }
}
