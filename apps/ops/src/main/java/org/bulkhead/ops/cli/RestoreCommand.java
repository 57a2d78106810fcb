package org.bulkhead.ops.cli;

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
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.ops.backup.BackupManager;
import org.bulkhead.ops.backup.RestoreOptions;
import org.bulkhead.ops.backup.RestoreResult;
import org.bulkhead.runtime.api.ApiException;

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
                    + "requests,agents,tokens,vetoes")
    private String bringBack;

    @Option(name = "--without-secrets", description = "Leave out the secrets whose key this controller lacks")
    private boolean withoutSecrets;

    @Override
    protected void run() {
        Actor actor = admin();
        RestoreOptions options = new RestoreOptions(arguments(List.of("dryRun", "bringBack", "withoutSecrets")));
        try (InputStream backup = open(file)) {
            RestoreResult result = service(BackupManager.class).restore(backup, options, actor);
            List<String> lines = new ArrayList<>();
            lines.add((dryRun ? "Would restore" : "Restored") + " the backup of " + result.created);
            result.stores.forEach((store, entries) -> lines.add(store + ": " + entries));
            result.untouched.forEach(store -> lines.add(store + ": not in the backup, and left as it is"));
            lines.add("audit events: " + result.auditEvents);
            result.unreadableSecrets.forEach(why -> lines.add("Not restored: " + why));
            result.since.forEach(later -> lines.add((later.undone ? "Undone: " : "Stays: ") + later.change));
            result.leftOut.forEach(
                    (kind, n) -> lines.add("--bring-back " + kind + " would undo " + n + " later change(s)"));
            if (!result.sameInstallation) {
                lines.add("The backup is another installation's, so what was revoked there after it comes back");
            }
            print(result, lines);
        } catch (IOException e) {
            throw ApiException.invalid("file", "cannot be read: " + e.getMessage());
        }
    }
}
