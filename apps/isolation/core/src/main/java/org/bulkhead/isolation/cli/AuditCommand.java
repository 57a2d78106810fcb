package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.northbound.api.AuditSearch;
import org.bulkhead.northbound.api.ListQuery;
import org.bulkhead.northbound.api.PageCommand;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;

@Service
@Command(scope = "isolation", name = "audit", description = "Searches the audit log, newest first")
public final class AuditCommand extends PageCommand {
    public AuditCommand() {
        super("events", "time", "type", "actor", "from", "count", "message");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        Stream<AuditRecord> events = AuditSearch.find(service(AuditLog.class), UserInput.of(query));
        query.keySet().removeAll(AuditSearch.CONDITIONS);
        return new ListQuery(query, Json.fieldsOf(AuditRecord.class)).page("events", events);
    }
}
