package org.bulkhead.telemetry.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.telemetry.api.MonitoringTask;
import org.bulkhead.telemetry.api.TelemetryService;

@Service
@Command(scope = "telemetry", name = "task-set", description = "Adds or replaces a monitoring task")
public final class TaskSetCommand extends ShellCommand {
    @Argument(name = "name", description = "The task", required = true)
    private String name;

    @Option(name = "--network", description = "Only this address or prefix, at either end")
    private String network;

    @Option(name = "--protocol", description = "tcp, udp, icmp, icmp6 or a number")
    private String protocol;

    @Option(name = "--port", description = "Only this port, at either end")
    private String port;

    @Option(name = "--field", multiValued = true, description = "What tells flows apart; by default, all five")
    private List<String> fields;

    @Option(name = "--interval", description = "In seconds")
    private String intervalSeconds;

    @Option(name = "--method", description = "fcap, smon or coupons")
    private String method;

    @Option(name = "--heavy-packets", description = "For coupons: how many packets of an interval make a flow heavy")
    private String heavyPackets;

    @Option(name = "--off-path", description = "Count in the sensor's process")
    private boolean offPath;

    @Option(name = "--size", description = "How many flows an interval can hold")
    private String size;

    @Option(name = "--payloads", description = "Also pass DNS answers and IRC lines on")
    private boolean payloads;

    @Option(name = "--sensor", multiValued = true, description = "By default, all")
    private List<String> sensors;

    @Override
    protected void run() {
        MonitoringTask task = arguments(MonitoringTask.class);
        task.filter = arguments(MonitoringTask.PacketSelection.class);
        printFields(service(TelemetryService.class).putTask(task, admin()));
    }
}
