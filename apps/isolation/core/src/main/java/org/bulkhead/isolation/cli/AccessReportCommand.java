package org.bulkhead.isolation.cli;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.report.AccessPeriod;
import org.bulkhead.isolation.report.AccessReport;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "isolation", name = "access-report", description = "Prints as CSV who held and who used a service")
public final class AccessReportCommand extends ShellCommand {
    @Option(name = "--since", description = "The first day, such as 2030-01-31, in UTC")
    private String since;

    @Option(name = "--until", description = "The last day")
    private String until;

    @Option(name = "--service", description = "Only this service")
    @Completion(IsolationCompleters.ServiceCompleter.class)
    private String service;

    @Option(name = "--user", description = "Only this user")
    private String user;

    @Override
    protected void run() {
        List<AccessPeriod> periods = AccessReport.of(service(AuditLog.class), arguments(AccessReport.Scope.class));
        print(Map.of("periods", periods), AccessReport.csv(periods).lines().collect(Collectors.toList()));
    }
}
