package org.bulkhead.isolation.portal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.Actor;

@Service
@Command(
        scope = "isolation",
        name = "portal-directory",
        description = "Shows the LDAP or Active Directory settings, or sets them from a JSON file")
public final class PortalDirectoryCommand extends PortalSettingCommand {
    @Override
    JsonNode get() {
        return portal().settings.directory();
    }

    @Override
    JsonNode set(Optional<JsonNode> setting, Actor actor) {
        return portal().setDirectory(setting, actor);
    }
}
