package org.bulkhead.isolation.web;

import com.google.common.base.Splitter;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.policy.Enforcement;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.PolicyDocument;
import org.bulkhead.isolation.api.policy.PolicyFile;
import org.bulkhead.isolation.api.policy.RuleDocument;
import org.bulkhead.isolation.api.policy.ServiceDocument;
import org.bulkhead.isolation.review.DeviceCandidates;
import org.bulkhead.isolation.review.PolicyTestRunner;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.SwitchNames;
import org.bulkhead.northbound.api.UserDocument;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;

/** Changes the policy, for REST and the shell alike. */
@RequiredArgsConstructor
public final class PolicyEditor {
    /** A list of the policy whose entries can be changed one by one. */
    @RequiredArgsConstructor
    public static final class Section<T extends PolicyDocument.Named> {
        public static final Section<ServiceDocument> SERVICES =
                new Section<>("services", document -> document.services);
        public static final Section<RuleDocument> RULES = new Section<>("rules", document -> document.rules);

        private final String field;
        private final Function<PolicyDocument, List<T>> entries;

        T find(Policy policy, String name) {
            return entries.apply(policy.document).stream()
                    .filter(entry -> entry.name().equals(name))
                    .findAny()
                    .orElseThrow(() -> missing(name));
        }

        private ApiException missing(String name) {
            return ApiException.notFound("name: " + SafeText.quoted(name) + " is not in " + field);
        }
    }

    private final IsolationService isolation;
    /** An If-Match header, or null to change whatever policy is there. */
    private final String expectedEtag;

    private final boolean dryRun;
    private final Actor actor;

    public PolicyChangeView replace(InputStream document, UserDocument.Format format) {
        PolicyFile file = new PolicyFile(UserDocument.read(document, format, Policy.MAX_BYTES));
        Policy replacement = file.read(SwitchNames.IN_ONOS);
        file.check(() -> PolicyTestRunner.run(replacement));
        return change(present -> replacement);
    }

    /** The result is a new revision. */
    public PolicyChangeView rollBack(String revision) {
        Policy earlier = isolation.history().policyAt(IsolationRequests.revisionNumber("number", revision));
        return change(present -> earlier);
    }

    public PolicyChangeView confirmDevices(List<MacAddress> macs) {
        return edit(
                document -> DeviceCandidates.confirm(macs, isolation.inventory().candidates(), document));
    }

    public PolicyChangeView setEnforced(Enforcement enforced) {
        return edit(document -> document.enforced = enforced);
    }

    /** Adds an entry that must be new. */
    public <T extends PolicyDocument.Named> PolicyChangeView add(Section<T> section, T entry) {
        return edit(document -> {
            List<T> entries = section.entries.apply(document);
            if (entries.stream().anyMatch(known -> known.name().equals(entry.name()))) {
                throw ApiException.conflict(
                        "name: " + SafeText.quoted(entry.name()) + " is in " + section.field + " already");
            }
            entries.add(entry);
        });
    }

    /** Adds an entry, or replaces the one of that name where it stands. */
    public <T extends PolicyDocument.Named> PolicyChangeView put(Section<T> section, String name, T entry) {
        if (!entry.name().equals(name)) {
            throw ApiException.invalid("name", "differs from " + SafeText.quoted(name) + " in the path");
        }
        return edit(document -> {
            List<T> entries = section.entries.apply(document);
            entries.replaceAll(known -> known.name().equals(name) ? entry : known);
            if (!entries.contains(entry)) {
                entries.add(entry);
            }
        });
    }

    public PolicyChangeView remove(Section<?> section, String name) {
        return edit(document -> {
            for (RuleDocument rule : document.rules) {
                if (section == Section.SERVICES && rule.serviceNames().contains(name)) {
                    throw ApiException.conflict("name: the rule " + rule.name + " uses this service; remove it first");
                }
            }
            if (!section.entries.apply(document).removeIf(entry -> entry.name().equals(name))) {
                throw section.missing(name);
            }
        });
    }

    public PolicyChangeView setAuditMode(List<IpPrefix> sources) {
        return edit(document -> document.auditMode = sources);
    }

    private PolicyChangeView edit(Consumer<PolicyDocument> edit) {
        return change(present -> present.edit(edit));
    }

    private PolicyChangeView change(UnaryOperator<Policy> edit) {
        UnaryOperator<Policy> guarded = present -> {
            checkEtag(present);
            return edit.apply(present);
        };
        return PolicyChangeView.of(
                dryRun ? isolation.dryRun(guarded.apply(isolation.policy())) : isolation.changePolicy(guarded, actor),
                !dryRun);
    }

    private void checkEtag(Policy present) {
        List<String> accepted = Splitter.on(',')
                .trimResults()
                .splitToList(Objects.requireNonNullElse(expectedEtag, "*").replace("\"", ""));
        if (!accepted.contains("*") && !accepted.contains(present.etag)) {
            throw ApiException.stale(
                    "If-Match: the policy has changed since you read it; its ETag is now " + present.etag);
        }
    }
}
