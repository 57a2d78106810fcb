package org.bulkhead.isolation.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Text;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.json.Addresses;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.json.Listing;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.policy.Policy;
import org.bulkhead.isolation.policy.PolicyReader;
import org.bulkhead.isolation.policy.PolicyWriter;
import org.bulkhead.isolation.policy.StandingRule;

/** Reading and changing the policy, JSON in and JSON out, for REST and the shell alike. */
public final class PolicyOperations {
    /** A list of the policy whose entries can be changed one by one. */
    public enum Section {
        SERVICES(
                "services",
                entry -> PolicyWriter.service(PolicyReader.service(entry)),
                policy -> policy.services.stream().map(PolicyWriter::service),
                List.of("name", "addresses", "protocols", "ports", "attachment", "router", "groups", "approvers")),
        RULES(
                "rules",
                entry -> PolicyWriter.rule(PolicyReader.rule(entry)),
                policy -> policy.rules.stream().map(PolicyWriter::rule),
                List.of("name", "from", "service"));

        private final String field;
        private final Function<Input, ObjectNode> reader;
        private final Function<Policy, Stream<ObjectNode>> entries;
        private final List<String> filters;

        Section(
                String field,
                Function<Input, ObjectNode> reader,
                Function<Policy, Stream<ObjectNode>> entries,
                List<String> filters) {
            this.field = field;
            this.reader = reader;
            this.entries = entries;
            this.filters = filters;
        }
    }

    private static final int MAX_PREFIXES = 100_000;

    private final IsolationService isolation;
    private final String expectedEtag;
    private final boolean dryRun;

    /** {@code expectedEtag} is an If-Match header, or null to change whatever policy is there. */
    public PolicyOperations(IsolationService isolation, String expectedEtag, boolean dryRun) {
        this.isolation = isolation;
        this.expectedEtag = expectedEtag;
        this.dryRun = dryRun;
    }

    public ObjectNode list(Section section, Map<String, String> query) {
        return new Listing(query, section.filters).page(section.field, section.entries.apply(isolation.policy()));
    }

    public ObjectNode get(Section section, String name) {
        return section.entries
                .apply(isolation.policy())
                .filter(entry -> isNamed(entry, name))
                .findFirst()
                .orElseThrow(() -> missing(section, name));
    }

    public ObjectNode replace(InputStream document, Actor actor) {
        Policy replacement = Policy.read(Json.read(document, Policy.MAX_BYTES));
        return change(present -> replacement, actor);
    }

    /** Adds an entry that must be new. */
    public ObjectNode add(Section section, Input input, Actor actor) {
        ObjectNode entry = section.reader.apply(input);
        String name = entry.get("name").asText();
        return editSection(section, actor, entries -> {
            if (Streams.stream(entries).anyMatch(known -> isNamed(known, name))) {
                throw Problem.conflict("name: " + Text.quoted(name) + " is in " + section.field + " already");
            }
            entries.add(entry);
        });
    }

    /** Adds an entry, or replaces the one of that name where it stands. */
    public ObjectNode put(Section section, String name, Input input, Actor actor) {
        ObjectNode entry = section.reader.apply(input);
        if (!isNamed(entry, name)) {
            throw input.field("name").invalid("differs from " + Text.quoted(name) + " in the path");
        }
        return editSection(section, actor, entries -> {
            int index = Iterables.indexOf(entries, known -> isNamed(known, name));
            if (index < 0) {
                entries.add(entry);
            } else {
                entries.set(index, entry);
            }
        });
    }

    public ObjectNode remove(Section section, String name, Actor actor) {
        return change(
                present -> {
                    for (StandingRule rule : present.rules) {
                        if (section == Section.SERVICES && rule.service.equals(name)) {
                            throw Problem.conflict(
                                    "name: the rule " + rule.name + " uses this service; remove it first");
                        }
                    }
                    ObjectNode document = present.toJson();
                    if (!Iterables.removeIf(document.get(section.field), entry -> isNamed(entry, name))) {
                        throw missing(section, name);
                    }
                    return Policy.read(document);
                },
                actor);
    }

    public ObjectNode setAuditMode(Input prefixes, Actor actor) {
        ArrayNode sources = PolicyWriter.prefixes(prefixes.list(MAX_PREFIXES, Addresses::prefix));
        return change(present -> Policy.read(present.toJson().set("auditMode", sources)), actor);
    }

    private ObjectNode editSection(Section section, Actor actor, Consumer<ArrayNode> edit) {
        return change(
                present -> {
                    ObjectNode document = present.toJson();
                    edit.accept((ArrayNode) document.get(section.field));
                    return Policy.read(document);
                },
                actor);
    }

    private ObjectNode change(UnaryOperator<Policy> edit, Actor actor) {
        UnaryOperator<Policy> guarded = present -> {
            checkEtag(present);
            return edit.apply(present);
        };
        return dryRun
                ? Views.change(isolation.dryRun(guarded.apply(isolation.policy())), false)
                : Views.change(isolation.changePolicy(guarded, actor), true);
    }

    private void checkEtag(Policy present) {
        if (expectedEtag == null) {
            return;
        }
        List<String> accepted = Splitter.on(',').trimResults().splitToList(expectedEtag.replace("\"", ""));
        if (!accepted.contains("*") && !accepted.contains(present.etag)) {
            throw Problem.stale("If-Match: the policy has changed since you read it; its ETag is now " + present.etag);
        }
    }

    private static boolean isNamed(JsonNode entry, String name) {
        return entry.get("name").asText().equals(name);
    }

    private static Problem missing(Section section, String name) {
        return Problem.notFound("name: " + Text.quoted(name) + " is not in " + section.field);
    }
}
