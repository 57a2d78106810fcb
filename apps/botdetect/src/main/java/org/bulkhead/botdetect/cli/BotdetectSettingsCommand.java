package org.bulkhead.botdetect.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.botdetect.api.BotdetectSettings;
import org.bulkhead.northbound.api.SettingCommand;

@Service
@Command(scope = "botdetect", name = "settings", description = "Shows the settings, or sets them from a JSON file")
public final class BotdetectSettingsCommand extends SettingCommand<BotdetectService, BotdetectSettings> {
    public BotdetectSettingsCommand() {
        super(BotdetectService.class, BotdetectSettings.class, BotdetectService::settings, BotdetectService::configure);
    }
}
