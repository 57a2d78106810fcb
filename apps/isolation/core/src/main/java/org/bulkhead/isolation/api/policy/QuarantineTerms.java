package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.common.net.InetAddresses;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Bounds;
import org.onlab.packet.IpAddress;

/** What a device in quarantine is told, and what it keeps besides DHCP. */
@JsonInclude(Include.NON_EMPTY)
public final class QuarantineTerms {
    private static final int HTTPS = 443;

    @JsonPropertyDescription("Whom its user should ask, such as the help desk's telephone number")
    public String contact = "";

    @Bounds(max = PolicyDocument.MAX_ITEMS)
    @JsonPropertyDescription("The services for which its standing rules still hold")
    public List<String> services = List.of();

    public static QuarantineTerms of(Policy policy) {
        return Objects.requireNonNullElseGet(policy.document.quarantine, QuarantineTerms::new);
    }

    /** Whether a standing rule for the service still opens the connection. The portal is where the user is told. */
    public static boolean spare(Policy policy, FiveTuple connection, String service) {
        return of(policy).services.contains(service)
                || connection.protocol == Protocol.TCP
                        && isPortal(policy, connection.destination)
                        && connection.destinationPort == portOf(policy.portal.orElseThrow());
    }

    /** Whether anything that it keeps may be at the address, or behind it. */
    public static boolean spare(Policy policy, IpAddress address) {
        Optional<String> router = policy.routerWith(address).map(gateway -> gateway.name);
        return isPortal(policy, address)
                || of(policy).services.stream()
                        .flatMap(name -> policy.service(name).stream())
                        .anyMatch(service -> router.isPresent() && service.router.equals(router)
                                || policy.servicesAt(address).contains(service));
    }

    boolean isEmpty() {
        return contact.isEmpty() && services.isEmpty();
    }

    private static boolean isPortal(Policy policy, IpAddress address) {
        return policy.portal
                .filter(url ->
                        url.getScheme().equalsIgnoreCase("https") && InetAddresses.isUriInetAddress(url.getHost()))
                .filter(url -> IpAddress.valueOf(InetAddresses.forUriString(url.getHost()))
                        .equals(address))
                .isPresent();
    }

    private static int portOf(URI url) {
        return url.getPort() < 0 ? HTTPS : url.getPort();
    }
}
