package org.bulkhead.common.ops.doctor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bulkhead.common.json.Json;

/** The findings of one check-up, problems first. */
public final class Diagnosis {
    private static final List<Check> CHECKS = List.of(Check.values());

    public final long time;
    private final List<Finding> findings;

    Diagnosis(List<Finding> findings, long time) {
        this.time = time;
        this.findings = findings.stream()
                .sorted(Comparator.<Finding, Boolean>comparing(finding -> !finding.isProblem)
                        .thenComparing(finding -> finding.check)
                        .thenComparing(finding -> finding.subject))
                .collect(Collectors.toList());
    }

    public Map<Check, Long> problems() {
        return Maps.toMap(CHECKS, check -> count(check, true));
    }

    public Map<Check, Long> warnings() {
        return Maps.toMap(CHECKS, check -> count(check, false));
    }

    public ObjectNode toJson() {
        long problems = findings.stream().filter(finding -> finding.isProblem).count();
        ObjectNode json = Json.object().put("problems", problems).put("warnings", findings.size() - problems);
        json.set("checks", Json.array(CHECKS, this::toJson));
        return json.set("findings", Json.array(findings, Finding::toJson));
    }

    private ObjectNode toJson(Check check) {
        String result = count(check, true) > 0 ? "problem" : count(check, false) > 0 ? "warning" : "ok";
        return Json.object()
                .put("check", check.toString())
                .put("claim", check.claim)
                .put("result", result);
    }

    private long count(Check check, boolean problems) {
        return findings.stream()
                .filter(finding -> finding.check == check && finding.isProblem == problems)
                .count();
    }
}
