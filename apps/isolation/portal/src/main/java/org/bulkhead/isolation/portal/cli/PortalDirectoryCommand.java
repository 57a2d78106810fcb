package org.bulkhead.isolation.portal.cli;

import java.util.Optional;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.DirectorySettings;
import org.bulkhead.northbound.api.Actor;

@Service
@Command(
        scope = "isolation",
        name = "portal-directory",
        description = "Shows the LDAP or Active Directory settings, or sets them from a JSON file")
public final class PortalDirectoryCommand extends PortalSettingCommand<DirectorySettings> {
    @Override
    DirectorySettings load(String path) {
        return json(path, DirectorySettings.class);
    }

    @Override
    Object get() {
        return portal().directory();
    }

    @Override
    Object set(Optional<DirectorySettings> setting, Actor actor) {
        return portal().setDirectory(setting, actor);
    }
}
