package org.bulkhead.fwoffload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;
import org.bulkhead.runtime.api.Json;

@Service
@Command(scope = "fwoffload", name = "model", description = "Shows how well first packets predict large connections")
public final class ModelCommand extends ShellCommand {
    @Override
    protected void run() {
        JsonNode model = Json.tree(service(OffloadService.class).model());
        List<String> lines = new ArrayList<>();
        model.fields().forEachRemaining(field -> lines.add(field.getKey() + ": " + TextTable.cell(field.getValue())));
        print(model, lines);
    }
}
