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
import org.bulkhead.ops.doctor.Finding.Severity;

/** The findings of one run of the doctor, problems first. */
public final class Diagnosis {
    @RequiredArgsConstructor
    public static final class CheckResult {
        public final Check check;
        public final String claim;
        public final Severity result;
    }

    @JsonIgnore
    public final long time;

    public final long problems;
    public final long warnings;
    public final List<CheckResult> checks = new ArrayList<>();
    public final List<Finding> findings;

    Diagnosis(List<Finding> found, long time) {
        this.time = time;
        findings = found.stream()
                .sorted(Comparator.<Finding, Severity>comparing(finding -> finding.severity)
                        .thenComparing(finding -> finding.check)
                        .thenComparing(finding -> finding.subject))
                .collect(Collectors.toList());
        problems = found.stream()
                .filter(finding -> finding.severity == Severity.PROBLEM)
                .count();
        warnings = found.size() - problems;
        for (Check check : Check.values()) {
            checks.add(new CheckResult(
                    check,
                    check.claim,
                    of(check).map(finding -> finding.severity).findFirst().orElse(Severity.OK)));
        }
    }

    public Stream<Finding> of(Check check) {
        return findings.stream().filter(finding -> finding.check == check);
    }

    public Map<Check, Long> count(Severity severity) {
        return Maps.toMap(
                List.of(Check.values()),
                check -> of(check)
                        .filter(finding -> finding.severity == severity)
                        .count());
    }
}
