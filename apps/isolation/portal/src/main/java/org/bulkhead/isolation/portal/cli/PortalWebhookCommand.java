package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.isolation.portal.api.WebhookSettings;
import org.bulkhead.northbound.api.SettingCommand;

@Service
@Command(
        scope = "isolation",
        name = "portal-webhook",
        description = "Shows where requests are announced, or sets that from a JSON file")
public final class PortalWebhookCommand extends SettingCommand<PortalService, WebhookSettings> {

    public PortalWebhookCommand() {
        super(PortalService.class, WebhookSettings.class, PortalService::webhook, PortalService::setWebhook);
    }
}
