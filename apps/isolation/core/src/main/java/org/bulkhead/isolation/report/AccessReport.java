package org.bulkhead.isolation.report;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.northbound.api.CsvTable;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;

/** Who held and who used a service between two dates, from the audit log. */
public final class AccessReport {
    /** Both dates are whole days in UTC, and any field may be null. */
    public static final class Scope {
        public String since;
        public String until;
        public String service;
        public String user;
    }

    private static final Set<String> BEGINNINGS = Set.of("grant", "extension");
    private static final Set<String> ENDS = Set.of("expiry", "revocation");
    private static final int MAX_ROWS = 500_000;

    private final Scope scope;
    private final Instant start;
    private final Instant end;
    private final List<AccessPeriod> periods = new ArrayList<>();
    private final ListMultimap<String, Instant> uses = ArrayListMultimap.create();
    /** By grant. The log is read from newest to oldest, so these are the events that followed the present one. */
    private final Map<String, AuditRecord> endings = new HashMap<>();

    private final Map<String, AuditRecord> approvals = new HashMap<>();

    private AccessReport(Scope scope) {
        this.scope = scope;
        start = day("since", scope.since).orElse(Instant.MIN);
        end = day("until", scope.until)
                .map(last -> last.plus(Duration.ofDays(1)))
                .orElse(Instant.MAX);
        if (!start.isBefore(end)) {
            throw ApiException.invalid("until", "it is before since");
        }
    }

    /** Oldest first. */
    public static List<AccessPeriod> of(AuditLog log, Scope scope) {
        AccessReport report = new AccessReport(scope);
        log.read(Set.of(AuditEvent.Stream.USAGE))
                .takeWhile(use -> !timeOf(use).isBefore(report.start))
                .filter(use -> timeOf(use).isBefore(report.end) && report.isOfService(use))
                .forEachOrdered(use -> report.uses.put(use.details.get("grant"), timeOf(use)));
        log.read(Set.of(AuditEvent.Stream.CHANGES))
                .filter(event -> event.details.containsKey("grant") && report.isOfService(event))
                .forEachOrdered(report::read);
        return Lists.reverse(report.periods);
    }

    public static String csv(List<AccessPeriod> periods) {
        List<String> columns = Json.fieldsOf(AccessPeriod.class);
        return CsvTable.write(
                columns,
                periods.stream()
                        .map(Json::tree)
                        .map(row ->
                                Lists.transform(columns, name -> row.path(name).asText())));
    }

    private void read(AuditRecord event) {
        String grant = event.details.get("grant");
        if (event.type.equals("request-approved")) {
            approvals.put(grant, event);
        } else if (ENDS.contains(event.type)) {
            endings.put(grant, event);
        } else if (BEGINNINGS.contains(event.type)) {
            AuditRecord ending = event.type.equals("grant") ? endings.remove(grant) : endings.put(grant, event);
            add(event, Optional.ofNullable(ending), Optional.ofNullable(approvals.remove(grant)));
        }
    }

    private void add(AuditRecord decision, Optional<AuditRecord> ending, Optional<AuditRecord> approval) {
        Map<String, String> details = decision.details;
        String user = details.getOrDefault("user", "");
        Instant from = timeOf(decision);
        Instant expires = Instant.parse(details.get("expires"));
        Instant until =
                ending.map(AccessReport::timeOf).filter(expires::isAfter).orElse(expires);
        // A use that only counters show is logged a few seconds late, so the last period takes all that remain.
        List<Instant> remaining = uses.get(details.get("grant"));
        SortedSet<String> days = remaining.stream()
                .filter(use -> !use.isBefore(from))
                .map(use -> LocalDate.ofInstant(use, ZoneOffset.UTC).toString())
                .collect(Collectors.toCollection(TreeSet::new));
        remaining.removeIf(use -> !use.isBefore(from));
        if (!from.isBefore(end) || !until.isAfter(start) || scope.user != null && !scope.user.equalsIgnoreCase(user)) {
            return;
        }
        if (periods.size() == MAX_ROWS) {
            throw ApiException.tooLarge("since: the report has more than " + MAX_ROWS + " rows; choose fewer days");
        }
        Map<String, String> asked = approval.map(event -> event.details).orElse(details);
        periods.add(AccessPeriod.builder()
                .user(user)
                .service(details.get("service"))
                .address(details.get("address"))
                .from(from.toString())
                .until(until.toString())
                .ending(ending.map(event -> event.type).orElse(""))
                .endedBy(ending.map(event -> event.actor).orElse(""))
                .grantedBy(decision.actor)
                .approvedBy(approval.map(event -> event.actor).orElse(""))
                .approvalSkipped(details.containsKey("approval"))
                .reason(asked.getOrDefault("reason", ""))
                .approverComment(asked.getOrDefault("comment", ""))
                .daysUsed(days.size())
                .firstUsed(days.isEmpty() ? "" : days.first())
                .lastUsed(days.isEmpty() ? "" : days.last())
                .grant(details.get("grant"))
                .build());
    }

    private boolean isOfService(AuditRecord event) {
        return scope.service == null || scope.service.equalsIgnoreCase(event.details.get("service"));
    }

    private static Optional<Instant> day(String field, String text) {
        return UserInput.named(field, text)
                .optional(input -> input.date().atStartOfDay(ZoneOffset.UTC).toInstant());
    }

    private static Instant timeOf(AuditRecord event) {
        return Instant.parse(event.time);
    }
}
