package org.bulkhead.isolation.portal.cli;

import java.util.Optional;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.WebhookSettings;
import org.bulkhead.northbound.api.Actor;

@Service
@Command(
        scope = "isolation",
        name = "portal-webhook",
        description = "Shows where requests are announced, or sets that from a JSON file")
public final class PortalWebhookCommand extends PortalSettingCommand<WebhookSettings> {
    @Override
    WebhookSettings load(String path) {
        return json(path, WebhookSettings.class);
    }

    @Override
    Object get() {
        return portal().webhook();
    }

    @Override
    Object set(Optional<WebhookSettings> setting, Actor actor) {
        return portal().setWebhook(setting, actor);
    }
}
