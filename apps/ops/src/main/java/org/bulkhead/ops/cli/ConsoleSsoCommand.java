package org.bulkhead.ops.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.SettingCommand;
import org.bulkhead.ops.operator.ConsoleSsoSettings;
import org.bulkhead.ops.operator.OperatorManager;

@Service
@Command(
        scope = "bulkhead",
        name = "sso",
        description = "Shows the console's single sign-on, or sets it from a JSON file")
public final class ConsoleSsoCommand extends SettingCommand<OperatorManager, ConsoleSsoSettings> {
    public ConsoleSsoCommand() {
        super(
                OperatorManager.class,
                ConsoleSsoSettings.class,
                operators -> operators.sso().settings(),
                (operators, next, actor) -> operators.sso().configure(next, actor));
    }
}
