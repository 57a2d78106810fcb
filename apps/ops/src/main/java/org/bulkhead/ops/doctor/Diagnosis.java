package org.bulkhead.ops.doctor;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.ops.doctor.DoctorFinding.Severity;

/** The findings of one run of the doctor, problems first. */
public final class Diagnosis {
    @RequiredArgsConstructor
    public static final class CheckResult {
        public final DoctorCheck check;
        public final String claim;
        public final Severity result;
    }

    @JsonIgnore
    public final long time;

    public final long problems;
    public final long warnings;
    public final List<CheckResult> checks = new ArrayList<>();
    public final List<DoctorFinding> findings;

    Diagnosis(List<DoctorFinding> found, long time) {
        this.time = time;
        findings = found.stream()
                .sorted(Comparator.<DoctorFinding, Severity>comparing(finding -> finding.severity)
                        .thenComparing(finding -> finding.check)
                        .thenComparing(finding -> finding.subject))
                .collect(Collectors.toList());
        problems = found.stream()
                .filter(finding -> finding.severity == Severity.PROBLEM)
                .count();
        warnings = found.size() - problems;
        for (DoctorCheck check : DoctorCheck.values()) {
            checks.add(new CheckResult(
                    check,
                    check.claim,
                    of(check).map(finding -> finding.severity).findFirst().orElse(Severity.OK)));
        }
    }

    public Stream<DoctorFinding> of(DoctorCheck check) {
        return findings.stream().filter(finding -> finding.check == check);
    }

    public Map<DoctorCheck, Long> count(Severity severity) {
        return Maps.toMap(
                List.of(DoctorCheck.values()),
                check -> of(check)
                        .filter(finding -> finding.severity == severity)
                        .count());
    }
}
