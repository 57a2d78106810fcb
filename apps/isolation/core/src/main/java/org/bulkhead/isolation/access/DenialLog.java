package org.bulkhead.isolation.access;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.BlockedAttempt;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;

/** Tells operators, and the device's own user, what was denied. */
@RequiredArgsConstructor
public final class DenialLog {
    private static final int RECENT = 20;

    private final EngineContext context;
    private final PolicyEvaluator evaluator;
    private final Map<String, List<BlockedAttempt>> recent = new HashMap<>();
    private long count;

    public long count() {
        return count;
    }

    /** Newest first. */
    public List<BlockedAttempt> of(String binding) {
        return List.copyOf(Lists.reverse(recent.getOrDefault(binding, List.of())));
    }

    public void forget(String binding) {
        recent.remove(binding);
    }

    public void denyConnection(Binding sender, Frame frame, Decision decision, long now) {
        FiveTuple connection = frame.connection();
        deny(sender, frame, connection.target(), decision.reason());
        List<NetworkService> services = context.policy().servicesFor(connection);
        remember(sender, connection.target(), services, now);
        reportWithheldRule(sender, frame, services);
    }

    /** Most denials are of ARP or neighbour discovery, since a device cannot send without a reply. */
    public void denyNeighbourRequest(Binding requester, Frame request, long now) {
        deny(requester, request, "look-up of " + request.destination(), "it may reach nothing there");
        List<NetworkService> services = context.policy().servicesAt(request.destination());
        if (!services.isEmpty()) {
            remember(requester, request.destination().toString(), services, now);
            reportWithheldRule(requester, request, services);
        }
    }

    public void denyOther(Binding sender, Frame frame, String reason) {
        deny(sender, frame, "IP protocol " + frame.ipProtocol() + " to " + frame.destination(), reason);
    }

    public void denyStream(Binding sender, Frame frame) {
        deny(sender, frame, frame.connection().target(), "it is not one of that stream's senders");
    }

    public void wouldDenyOther(Binding sender, Frame frame) {
        record(
                "would-deny",
                sender,
                frame,
                "IP protocol " + frame.ipProtocol() + " to " + frame.destination() + ": only audit mode carries it");
    }

    public void wouldDeny(Binding sender, Frame frame, Decision decision) {
        record("would-deny", sender, frame, frame.connection().target() + ": " + decision.reason());
    }

    private void reportWithheldRule(Binding sender, Frame frame, List<NetworkService> services) {
        evaluator
                .withheldRule(context.policy(), frame.source(), services)
                .ifPresent(why -> context.alert("spoofing", sender.station, why));
    }

    private void deny(Binding sender, Frame frame, String what, String reason) {
        count++;
        record("denial", sender, frame, what + " was denied: " + reason);
    }

    private void record(String type, Binding sender, Frame frame, String message) {
        Actor actor = new Actor(frame.source().toString(), sender.station.port.toString());
        context.audit(new AuditEvent(AuditEvent.Stream.DENIALS, type, actor, message)
                .with("binding", sender.id)
                .with("destination", frame.destination())
                .withAny("user", sender.user())
                .withAny("service", serviceOf(frame)));
    }

    private Optional<String> serviceOf(Frame frame) {
        List<NetworkService> services = frame.kind() == Frame.Kind.DATA
                ? context.policy().servicesFor(frame.connection())
                : context.policy().servicesAt(frame.destination());
        return services.stream().findFirst().map(service -> service.name);
    }

    private void remember(Binding device, String target, List<NetworkService> services, long now) {
        List<BlockedAttempt> attempts = recent.computeIfAbsent(device.id, any -> new ArrayList<>());
        attempts.removeIf(attempt -> attempt.target.equals(target));
        attempts.add(new BlockedAttempt(target, Lists.transform(services, service -> service.name), now));
        if (attempts.size() > RECENT) {
            attempts.remove(0);
        }
    }
}
