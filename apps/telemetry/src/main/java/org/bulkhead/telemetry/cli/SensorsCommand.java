package org.bulkhead.telemetry.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ListCommand;
import org.bulkhead.telemetry.api.SensorStatus;
import org.bulkhead.telemetry.api.TelemetryService;

@Service
@Command(
        scope = "telemetry",
        name = "sensors",
        description = "Lists the sensors; --json shows how their tasks are doing")
public final class SensorsCommand extends ListCommand<SensorStatus> {
    public SensorsCommand() {
        super("sensors", "name", "alive", "lastSeen", "lost");
    }

    @Override
    protected List<SensorStatus> rows() {
        return service(TelemetryService.class).sensors();
    }
}
