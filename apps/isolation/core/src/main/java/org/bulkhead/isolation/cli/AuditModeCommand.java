package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Json;
import org.bulkhead.isolation.json.PolicyOperations;

@Service
@Command(
        scope = "isolation",
        name = "audit-mode",
        description = "Sets the sources whose traffic is recorded instead of denied")
public final class AuditModeCommand extends PolicyChangeCommand {
    private static final Map<List<String>, List<String>> SHORTHANDS =
            Map.of(List.of("all"), List.of("0.0.0.0/0", "::/0"), List.of("off"), List.of());

    @Argument(
            index = 0,
            name = "sources",
            description = "Prefixes, or \"all\", or \"off\"",
            required = true,
            multiValued = true)
    @Completion(AuditModeCompleter.class)
    private List<String> sources;

    @Override
    protected JsonNode change(PolicyOperations policy, Actor actor) {
        List<String> prefixes = SHORTHANDS.getOrDefault(sources, sources);
        ObjectNode request = Json.object().set("sources", Json.strings(prefixes));
        return policy.setAuditMode(Input.of(request).field("sources"), actor);
    }
}
