package org.bulkhead.isolation.portal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.Json;

@Service
@Command(
        scope = "isolation",
        name = "portal-certificate",
        description = "Shows the portal's certificate, or sets it from a PEM file")
public final class PortalCertificateCommand extends PortalSettingCommand {
    @Argument(index = 1, name = "key", description = "The PEM file of the key, if that is not with the chain")
    private String keyFile;

    @Override
    JsonNode load(String path) {
        return Json.object().put("certificate", text(path)).put("key", text(keyFile == null ? path : keyFile));
    }

    @Override
    JsonNode get() {
        return portal().settings.certificate();
    }

    @Override
    JsonNode set(Optional<JsonNode> setting, Actor actor) {
        return portal().setCertificate(setting, actor);
    }
}
