package org.bulkhead.qosprobe.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;
import org.bulkhead.qosprobe.api.ProbeProfile;
import org.bulkhead.qosprobe.api.QosprobeService;

@Service
@Command(scope = "qosprobe", name = "profile", description = "Prints a switch's profile, or forgets it")
public final class ProfileCommand extends ShellCommand {
    @Argument(index = 0, name = "device", description = "The switch", required = true)
    @Completion(QosprobeCompleters.Devices.class)
    private String device;

    @Option(name = "--forget", description = "Make the switch count as never probed")
    private boolean forget;

    @Override
    protected void run() {
        if (forget) {
            print(service(QosprobeService.class).forgetProfile(device, admin()), "Forgot the profile of " + device);
            return;
        }
        ProbeProfile profile = service(QosprobeService.class).profile(device);
        List<String> lines = TextTable.of(profile.results, List.of("id", "experiment", "port", "verdict", "reason"));
        lines.add(0, profile.fitness + ": " + profile.reason);
        print(profile, lines);
    }
}
