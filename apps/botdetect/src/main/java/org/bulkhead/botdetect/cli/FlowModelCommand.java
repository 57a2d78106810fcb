package org.bulkhead.botdetect.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.botdetect.api.FlowModel;
import org.bulkhead.northbound.api.SettingCommand;

@Service
@Command(
        scope = "botdetect",
        name = "model",
        description = "Loads a neural network from a file that the analyser has written")
public final class FlowModelCommand extends SettingCommand<BotdetectService, FlowModel> {
    public FlowModelCommand() {
        super(BotdetectService.class, FlowModel.class, BotdetectService::status, BotdetectService::setModel);
    }
}
