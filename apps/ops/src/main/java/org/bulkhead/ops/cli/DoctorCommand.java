package org.bulkhead.ops.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.ops.doctor.Diagnosis;
import org.bulkhead.ops.doctor.DoctorFinding;
import org.bulkhead.ops.health.HealthManager;

@Service
@Command(scope = "bulkhead", name = "doctor", description = "Checks the deployment, and says how to fix each finding")
public final class DoctorCommand extends ShellCommand {

    @Override
    protected void run() {
        Diagnosis diagnosis = service(HealthManager.class).diagnose();
        List<String> lines = new ArrayList<>();
        for (Diagnosis.CheckResult check : diagnosis.checks) {
            lines.add(String.format(
                    "%-8s %s", check.result == DoctorFinding.Severity.OK ? "ok" : check.result.name(), check.claim));
            diagnosis.of(check.check).forEach(finding -> {
                lines.add("         - " + finding.subject + ": " + finding.message);
                lines.add("           To fix: " + finding.remedy);
            });
        }
        lines.add("problems: " + diagnosis.problems + ", warnings: " + diagnosis.warnings);
        print(diagnosis, lines);
    }
}
