package org.bulkhead.common.ops.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.ops.Health;

@Service
@Command(scope = "bulkhead", name = "doctor", description = "Checks the deployment, and says how to mend each finding")
public final class DoctorCommand extends ShellCommand {
    @Override
    protected void run() {
        JsonNode diagnosis = service(Health.class).diagnose().toJson();
        List<String> lines = new ArrayList<>();
        for (JsonNode check : diagnosis.get("checks")) {
            String result = check.get("result").asText();
            String mark = result.equals("ok") ? result : result.toUpperCase(Locale.ROOT);
            lines.add(String.format("%-8s %s", mark, check.get("claim").asText()));
            for (JsonNode finding : diagnosis.get("findings")) {
                if (finding.get("check").equals(check.get("check"))) {
                    lines.add("         - " + finding.get("subject").asText() + ": "
                            + finding.get("message").asText());
                    lines.add("           To mend: " + finding.get("remedy").asText());
                }
            }
        }
        lines.add("problems: " + diagnosis.get("problems") + ", warnings: " + diagnosis.get("warnings"));
        print(diagnosis, lines);
    }
}
