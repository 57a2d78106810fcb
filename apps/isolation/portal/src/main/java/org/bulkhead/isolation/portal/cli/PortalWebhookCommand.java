package org.bulkhead.isolation.portal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.Actor;

@Service
@Command(
        scope = "isolation",
        name = "portal-webhook",
        description = "Shows where requests are announced, or sets that from a JSON file")
public final class PortalWebhookCommand extends PortalSettingCommand {
    @Override
    JsonNode get() {
        return portal().settings.webhook();
    }

    @Override
    JsonNode set(Optional<JsonNode> setting, Actor actor) {
        return portal().setWebhook(setting, actor);
    }
}
