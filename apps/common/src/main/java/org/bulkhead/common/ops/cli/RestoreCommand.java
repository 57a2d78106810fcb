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
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.ops.backup.Backups;
import org.bulkhead.common.ops.backup.RestoreOptions;

@Service
@Command(scope = "bulkhead", name = "restore", description = "Replaces all stored state by that of a backup")
public final class RestoreCommand extends ShellCommand {
    @Argument(index = 0, name = "file", description = "A backup on the controller", required = true)
    @Completion(FileCompleter.class)
    private String file;

    @Option(name = "--dry-run", description = "Only check the backup, and show what it holds and would undo")
    private boolean dryRun;

    @Option(
            name = "--bring-back",
            description = "Also undo later changes: all, or some of grants,bindings,quarantines,accounts,sessions,"
                    + "requests,agents,vetoes")
    private String bringBack;

    @Option(name = "--without-secrets", description = "Leave out the secrets whose key this controller lacks")
    private boolean withoutSecrets;

    @Override
    protected void run() {
        Actor actor = admin();
        RestoreOptions options = new RestoreOptions(Input.of(
                Json.object().put("dryRun", dryRun).put("bringBack", bringBack).put("withoutSecrets", withoutSecrets)));
        try (InputStream backup = open(file)) {
            JsonNode answer = service(Backups.class).restore(backup, options, actor);
            List<String> lines = new ArrayList<>();
            lines.add((dryRun ? "Would restore" : "Restored") + " the backup of "
                    + answer.get("created").asText());
            answer.get("shelves")
                    .fields()
                    .forEachRemaining(shelf -> lines.add(shelf.getKey() + ": " + shelf.getValue()));
            answer.get("untouched")
                    .forEach(shelf -> lines.add(shelf.asText() + ": not in the backup, and left as it is"));
            lines.add("audit events: " + answer.get("auditEvents"));
            answer.get("unreadableSecrets").forEach(why -> lines.add("Not restored: " + why.asText()));
            answer.get("since")
                    .forEach(change -> lines.add((change.get("undone").asBoolean() ? "Undone: " : "Stays: ")
                            + change.get("change").asText()));
            answer.get("leftOut")
                    .fields()
                    .forEachRemaining(kind -> lines.add(
                            "--bring-back " + kind.getKey() + " would undo " + kind.getValue() + " later change(s)"));
            if (!answer.get("sameInstallation").asBoolean()) {
                lines.add("The backup is another installation's, so what was revoked there after it comes back");
            }
            print(answer, lines);
        } catch (IOException e) {
            throw Problem.invalid("file", "cannot be read: " + e.getMessage());
        }
    }
}
