package org.bulkhead.common.ops.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.bulkhead.common.Problem;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.ops.backup.Backups;

@Service
@Command(scope = "bulkhead", name = "restore", description = "Replaces all stored state by that of a backup")
public final class RestoreCommand extends ShellCommand {
    @Argument(index = 0, name = "file", description = "A backup on the controller", required = true)
    @Completion(FileCompleter.class)
    private String file;

    @Option(name = "--dry-run", description = "Only check the backup, and show what it holds")
    private boolean dryRun;

    @Override
    protected void run() {
        Actor actor = admin();
        try (InputStream backup = open(file)) {
            JsonNode answer = service(Backups.class).restore(backup, dryRun, actor);
            List<String> lines = new ArrayList<>();
            lines.add((dryRun ? "Would restore" : "Restored") + " the backup of "
                    + answer.get("created").asText());
            answer.get("shelves")
                    .fields()
                    .forEachRemaining(shelf -> lines.add(shelf.getKey() + ": " + shelf.getValue()));
            answer.get("untouched")
                    .forEach(shelf -> lines.add(shelf.asText() + ": not in the backup, and left as it is"));
            lines.add("audit events: " + answer.get("auditEvents"));
            print(answer, lines);
        } catch (IOException e) {
            throw Problem.invalid("file", "cannot be read: " + e.getMessage());
        }
    }
}
