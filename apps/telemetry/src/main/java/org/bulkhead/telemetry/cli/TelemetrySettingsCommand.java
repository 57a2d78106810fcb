package org.bulkhead.telemetry.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.SettingCommand;
import org.bulkhead.telemetry.api.TelemetryService;
import org.bulkhead.telemetry.api.TelemetrySettings;

@Service
@Command(
        scope = "telemetry",
        name = "settings",
        description = "Shows the collectors, the limits and the exports, or sets them from a JSON file")
public final class TelemetrySettingsCommand extends SettingCommand<TelemetryService, TelemetrySettings> {
    public TelemetrySettingsCommand() {
        super(TelemetryService.class, TelemetrySettings.class, TelemetryService::settings, TelemetryService::configure);
    }
}
