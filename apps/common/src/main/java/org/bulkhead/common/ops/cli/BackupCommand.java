package org.bulkhead.common.ops.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Text;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.ops.backup.Backups;

@Service
@Command(
        scope = "bulkhead",
        name = "backup",
        description = "Saves all stored state, with its secrets encrypted, as one file")
public final class BackupCommand extends ShellCommand {
    @Argument(index = 0, name = "file", description = "A file on the controller", required = true)
    @Completion(FileCompleter.class)
    private String file;

    @Option(name = "--force", description = "Replace the file if it exists")
    private boolean force;

    @Override
    protected void run() {
        Actor actor = admin();
        Path path = Path.of(file).toAbsolutePath();
        if (Files.exists(path) && !(force && Files.isRegularFile(path))) {
            throw Problem.invalid("file", Text.quoted(file) + " exists; --force replaces a file");
        }
        if (!Files.isDirectory(path.getParent())) {
            throw Problem.invalid(
                    "file",
                    "the controller has no folder "
                            + Text.quoted(path.getParent().toString()));
        }
        try {
            service(Backups.class).save(path, actor);
            long bytes = Files.size(path);
            print(
                    Json.object().put("file", path.toString()).put("bytes", bytes),
                    "Saved " + bytes + " bytes as " + path);
        } catch (IOException e) {
            throw Problem.invalid("file", "cannot be written: " + e);
        }
    }
}
