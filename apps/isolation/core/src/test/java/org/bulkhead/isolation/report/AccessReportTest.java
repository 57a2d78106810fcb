package org.bulkhead.isolation.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.northbound.api.UserInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessReportTest {
    private final List<AuditRecord> records = new ArrayList<>();

    AccessReportTest() {
        decide("01T08:00", "grant", "bob", "g1", "erp", "2030-01-04T08:00:00Z");
        log(
                "01T08:00",
                "changes",
                "request-approved",
                "bob",
                Map.of("grant", "g1", "service", "erp", "reason", "=Audit", "comment", "Yes"));
        use("01T09:00", "g1", "erp");
        use("03T09:00", "g1", "erp");
        decide("03T10:00", "extension", "carol", "g1", "erp", "2030-01-09T10:00:00Z");
        log(
                "03T10:00",
                "changes",
                "request-approved",
                "carol",
                Map.of("grant", "g1", "service", "erp", "reason", "More"));
        decide("05T10:00", "revocation", "onos", "g1", "erp", "2030-01-09T10:00:00Z");
        decide("06T10:00", "grant", "alice", "g2", "web", "2030-01-06T11:00:00Z");
        use("06T10:00", "g2", "web");
    }

    @Test
    void eachDecisionIsARowWithItsApprovalItsUseAndItsEnd() {
        assertThat(report(Map.of()))
                .map(row -> String.join(
                        "|",
                        row.service,
                        row.approvedBy,
                        row.reason,
                        row.until,
                        row.ending,
                        row.daysUsed + " " + row.lastUsed))
                .containsExactly(
                        "erp|bob|=Audit|2030-01-03T10:00:00Z|extension|2 2030-01-03",
                        "erp|carol|More|2030-01-05T10:00:00Z|revocation|0 ",
                        "web|||2030-01-06T11:00:00Z||1 2030-01-06");
    }

    @ParameterizedTest
    @CsvSource({"02, 02, bob 0", "03, 03, bob 1;carol 0", "05, 05, carol 0", "06, 31, alice 1", "07, 31, ''"})
    void itHasWhatWasHeldAndUsedOnThoseDays(String since, String until, String expected) {
        assertThat(report(Map.of("since", "2030-01-" + since, "until", "2030-01-" + until)).stream()
                        .map(row -> row.grantedBy + " " + row.daysUsed)
                        .collect(Collectors.joining(";")))
                .isEqualTo(expected);
    }

    @Test
    void itsFileRunsNoFormula() {
        assertThat(AccessReport.csv(report(Map.of("service", "ERP", "user", "alice"))))
                .hasLineCount(3)
                .contains("\"'=Audit\",\"Yes\"");
        assertThat(report(Map.of("user", "bob"))).isEmpty();
    }

    @Test
    void itRefusesDatesThatItCannotUse() {
        assertThatThrownBy(() -> report(Map.of("since", "01/02/2030")))
                .hasMessageMatching("since: .* is not a date such as .*");
        assertThatThrownBy(() -> report(Map.of("since", "2030-01-02", "until", "2030-01-01")))
                .hasMessage("until: it is before since");
    }

    private List<AccessPeriod> report(Map<String, String> query) {
        AuditLog log = new AuditLog() {
            @Override
            public void record(AuditEvent event) {}

            @Override
            public void flush() {}

            @Override
            public Stream<AuditRecord> read(Set<AuditEvent.Stream> streams) {
                return Lists.reverse(records).stream()
                        .filter(event -> streams.toString().contains(event.stream));
            }
        };
        return AccessReport.of(log, UserInput.of(query).as(AccessReport.Scope.class));
    }

    private void decide(String time, String type, String actor, String grant, String service, String expires) {
        log(
                time,
                "changes",
                type,
                actor,
                Map.of(
                        "grant",
                        grant,
                        "service",
                        service,
                        "expires",
                        expires,
                        "user",
                        "alice",
                        "address",
                        "10.0.0.11"));
    }

    private void use(String time, String grant, String service) {
        log(time, "usage", "use", "alice", Map.of("grant", grant, "service", service));
    }

    private void log(String time, String stream, String type, String actor, Map<String, String> details) {
        records.add(new AuditRecord(1, "2030-01-" + time + ":00Z", stream, type, actor, "", "", 1, details));
    }
}
