package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Option;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.cli.Table;
import org.bulkhead.common.json.Json;
import org.bulkhead.isolation.json.PolicyOperations;

/** A command that changes the policy, and prints what that did. */
public abstract class PolicyChangeCommand extends ShellCommand {
    @Option(name = "--dry-run", description = "Only show what it would do")
    private boolean dryRun;

    @Option(name = "--if-match", description = "Refuse unless this is the policy's ETag")
    private String ifMatch;

    protected abstract JsonNode change(PolicyOperations policy, Actor actor);

    @Override
    protected final void run() {
        JsonNode change = change(new PolicyOperations(Isolation.service(), ifMatch, dryRun), admin());
        List<String> lines = new ArrayList<>();
        lines.add(
                dryRun
                        ? "Dry run: nothing was changed."
                        : "Applied. The ETag is now " + change.get("etag").asText());
        lines.add("Connections cut: " + change.get("cutCount") + ". Grants ended: " + change.get("endedGrantCount")
                + ".");
        if (change.get("cut").size() > 0) {
            lines.addAll(Table.of(
                    change.get("cut"), List.of("protocol", "source", "sourcePort", "destination", "port", "service")));
        }
        list(lines, "Ended grants: ", change, "endedGrant", "address", "service", "user");
        list(lines, "Shortened grants: ", change, "shortenedGrant", "address", "service", "user", "expires");
        list(lines, "Lapsed requests: ", change, "lapsedRequest", "user", "service", "reason");
        change.get("warnings").forEach(warning -> lines.add("WARNING: " + warning.asText()));
        print(change, lines);
    }

    private static void list(List<String> lines, String title, JsonNode change, String kind, String... columns) {
        if (change.get(kind + "s").size() > 0) {
            lines.add(title + change.get(kind + "Count"));
            lines.addAll(Table.of(change.get(kind + "s"), List.of(columns)));
        }
    }

    /** Puts the values of a repeatable option into an entry, if it was given. */
    protected static void putAll(ObjectNode entry, String field, List<String> values) {
        if (values != null) {
            entry.set(field, Json.strings(values));
        }
    }
}
