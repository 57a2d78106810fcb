package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.DirectorySettings;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.northbound.api.SettingCommand;

@Service
@Command(
        scope = "isolation",
        name = "portal-directory",
        description = "Shows the LDAP or Active Directory settings, or sets them from a JSON file")
public final class PortalDirectoryCommand extends SettingCommand<PortalService, DirectorySettings> {

    public PortalDirectoryCommand() {
        super(PortalService.class, DirectorySettings.class, PortalService::directory, PortalService::setDirectory);
    }
}
