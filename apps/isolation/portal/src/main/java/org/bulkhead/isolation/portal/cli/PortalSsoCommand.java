package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.northbound.api.SettingCommand;
import org.bulkhead.oidc.api.OidcSettings;

@Service
@Command(
        scope = "isolation",
        name = "portal-sso",
        description = "Shows the portal's OpenID provider, or sets it from a JSON file")
public final class PortalSsoCommand extends SettingCommand<PortalService, OidcSettings> {
    public PortalSsoCommand() {
        super(PortalService.class, OidcSettings.class, PortalService::sso, PortalService::setSso);
    }
}
