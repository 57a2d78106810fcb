package org.bulkhead.isolation.policy;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.model.Inspection;
import org.onlab.packet.IpPrefix;

/** Something that devices may be allowed to connect to. */
public final class Service {
    /** In {@link #groups}, stands for every user who can sign in. */
    public static final String EVERYONE = "*";

    public static final int DEFAULT_MAX_SECONDS = 8 * 3600;

    public final String name;
    public final String description;
    public final List<IpPrefix> addresses;
    public final Set<Protocol> protocols;
    public final List<PortRange> ports;
    public final Optional<Attachment> attachment;
    /** The name of the router that it is behind. */
    public final Optional<String> router;
    /** Whose members may enable it in the portal. */
    public final List<String> groups;
    /** The group of which a member must approve that. */
    public final Optional<String> approvers;
    /** The longest that a user may enable it for. Operators are not bound by this. */
    public final int maxSeconds;

    public final Inspection inspection;
    /** Whether its rules are placed with the grant, for any client port. */
    public final boolean proactive;
    /** The name of its {@link QosClass}. */
    public final Optional<String> qosClass;

    Service(
            String name,
            String description,
            List<IpPrefix> addresses,
            Set<Protocol> protocols,
            List<PortRange> ports,
            Optional<Attachment> attachment,
            Optional<String> router,
            List<String> groups,
            Optional<String> approvers,
            int maxSeconds,
            Inspection inspection,
            boolean proactive,
            Optional<String> qosClass) {
        this.name = name;
        this.description = description;
        this.addresses = addresses;
        this.protocols = protocols;
        this.ports = ports;
        this.attachment = attachment;
        this.router = router;
        this.groups = groups;
        this.approvers = approvers;
        this.maxSeconds = maxSeconds;
        this.inspection = inspection;
        this.proactive = proactive;
        this.qosClass = qosClass;
    }

    public boolean accepts(Protocol protocol, int port) {
        if (!protocols.contains(protocol)) {
            return false;
        }
        for (PortRange range : ports) {
            if (range.contains(port)) {
                return true;
            }
        }
        return !protocol.hasPorts();
    }

    /** Keeps a wide prefix, such as all of the Internet, from covering devices that are somewhere else. */
    boolean isAt(Place place) {
        if (router.isPresent()) {
            return router.equals(place.router.map(behind -> behind.name));
        }
        return attachment.isEmpty()
                || place.router.isEmpty()
                        && place.attachment.filter(attachment.get()::agreesWith).isPresent();
    }
}
