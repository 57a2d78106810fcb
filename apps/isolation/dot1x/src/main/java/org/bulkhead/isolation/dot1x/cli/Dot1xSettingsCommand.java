package org.bulkhead.isolation.dot1x.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.dot1x.api.Dot1xService;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings;
import org.bulkhead.northbound.api.SettingCommand;

@Service
@Command(
        scope = "isolation",
        name = "dot1x-settings",
        description = "Shows the RADIUS servers and the access points, or sets them from a JSON file")
public final class Dot1xSettingsCommand extends SettingCommand<Dot1xService, Dot1xSettings> {
    public Dot1xSettingsCommand() {
        super(Dot1xService.class, Dot1xSettings.class, Dot1xService::settings, Dot1xService::configure);
    }
}
