package org.bulkhead.dosguard.cli;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.api.SenderLimits;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;

@Service
@Command(scope = "dosguard", name = "limits", description = "Lists the allow-list and the thresholds by port or prefix")
public final class DosguardLimitsCommand extends ShellCommand {
    @Option(name = "--load", description = "First replace them by this JSON file on the controller")
    @Completion(FileCompleter.class)
    private String file;

    @Override
    protected void run() {
        DosguardService dosguard = service(DosguardService.class);
        if (file != null) {
            try (InputStream document = open(file)) {
                dosguard.replaceLimits(
                        UserInput.of(Json.read(document, 1 << 20)).as(SenderLimits.class), admin());
            } catch (IOException e) {
                throw ApiException.invalid("--load", "cannot be read: " + e.getMessage());
            }
        }
        SenderLimits limits = dosguard.limits();
        print(limits, TextTable.of(limits.limits, List.of("port", "prefix", "threshold", "allow")));
    }
}
