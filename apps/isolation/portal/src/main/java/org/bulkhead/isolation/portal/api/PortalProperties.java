package org.bulkhead.isolation.portal.api;

import com.google.common.base.Strings;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.onosproject.cfg.ConfigProperty;

/** The component's properties, which PortalManager.cfgdef describes. */
@Slf4j
public final class PortalProperties {
    private static final int MONTH_SECONDS = 31 * 86_400;

    public final String listenAddress;
    public final int httpsPort;
    public final int httpPort;
    public final int sessionSeconds;
    public final int idleSeconds;
    public final int requestSeconds;
    public final int directoryCheckSeconds;
    public final String guestGroup;
    public final String sponsorGroup;
    public final int guestSeconds;

    public PortalProperties(Set<ConfigProperty> properties) {
        Map<String, ConfigProperty> named =
                properties.stream().collect(Collectors.toMap(ConfigProperty::name, each -> each));
        listenAddress = named.get("listenAddress").value();
        httpsPort = number(named.get("httpsPort"), 0, 65_535);
        httpPort = number(named.get("httpPort"), 0, 65_535);
        sessionSeconds = number(named.get("sessionSeconds"), 1, MONTH_SECONDS);
        idleSeconds = number(named.get("idleSeconds"), 1, MONTH_SECONDS);
        requestSeconds = number(named.get("requestSeconds"), 1, 300);
        directoryCheckSeconds = number(named.get("directoryCheckSeconds"), 1, 3_600);
        guestGroup = named.get("guestGroup").value().strip();
        sponsorGroup = Strings.nullToEmpty(named.get("sponsorGroup").value()).strip();
        guestSeconds = number(named.get("guestSeconds"), 1, Grant.MAX_SECONDS);
    }

    /** ONOS has stored the value by now, so a bad one cannot be refused. */
    private static int number(ConfigProperty property, int min, int max) {
        try {
            return UserInput.named(property.name(), property.value()).integer(min, max);
        } catch (ApiException problem) {
            log.error("{}; the portal uses {}", problem.getMessage(), property.defaultValue());
            return Integer.parseInt(property.defaultValue());
        }
    }
}
