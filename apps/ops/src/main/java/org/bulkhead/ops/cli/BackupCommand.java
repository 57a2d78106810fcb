package org.bulkhead.ops.cli;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.ops.backup.BackupManager;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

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
            throw ApiException.invalid("file", SafeText.quoted(file) + " exists; --force replaces a file");
        }
        if (!Files.isDirectory(path.getParent())) {
            throw ApiException.invalid(
                    "file",
                    "the controller has no folder "
                            + SafeText.quoted(path.getParent().toString()));
        }
        try {
            service(BackupManager.class).save(path, actor);
            long bytes = Files.size(path);
            print(ImmutableMap.of("file", path.toString(), "bytes", bytes), "Saved " + bytes + " bytes as " + path);
        } catch (IOException e) {
            throw ApiException.invalid("file", "cannot be written: " + e);
        }
    }
}
