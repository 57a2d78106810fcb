package org.bulkhead.isolation.engine;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.audit.AuditEvent;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.isolation.access.Judge;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.BlockedAttempt;
import org.bulkhead.isolation.model.Verdict;
import org.bulkhead.isolation.policy.Service;

/** Tells operators, and the device's own user, what was denied. */
final class Denials {
    private static final int RECENT = 20;

    private final Context context;
    private final Judge judge;
    private final Map<String, List<BlockedAttempt>> recent = new HashMap<>();
    private long count;

    Denials(Context context, Judge judge) {
        this.judge = judge;
        this.context = context;
    }

    long count() {
        return count;
    }

    /** Newest first. */
    List<BlockedAttempt> of(String binding) {
        return List.copyOf(Lists.reverse(recent.getOrDefault(binding, List.of())));
    }

    void forget(String binding) {
        recent.remove(binding);
    }

    void denyConnection(Binding sender, Frame frame, Verdict verdict, long now) {
        Connection connection = frame.connection();
        deny(sender, frame, connection.target(), verdict.reason());
        List<Service> services = context.policy().servicesFor(connection);
        remember(sender, connection.target(), services, now);
        reportWithheldRule(sender, frame, services);
    }

    /** Most attempts end here, since a device cannot send before it has an answer. */
    void denyQuestion(Binding asker, Frame question, long now) {
        deny(asker, question, "look-up of " + question.destination(), "it may reach nothing there");
        List<Service> services = context.policy().servicesAt(question.destination());
        if (!services.isEmpty()) {
            remember(asker, question.destination().toString(), services, now);
            reportWithheldRule(asker, question, services);
        }
    }

    void denyOther(Binding sender, Frame frame, String reason) {
        deny(sender, frame, "IP protocol " + frame.ipProtocol() + " to " + frame.destination(), reason);
    }

    void wouldDeny(Binding sender, Frame frame, Verdict verdict) {
        record("would-deny", sender, frame, frame.connection().target() + ": " + verdict.reason());
    }

    private void reportWithheldRule(Binding sender, Frame frame, List<Service> services) {
        judge.withheldRule(context.policy(), frame.source(), services)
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
                .with("destination", frame.destination()));
    }

    private void remember(Binding device, String target, List<Service> services, long now) {
        List<BlockedAttempt> attempts = recent.computeIfAbsent(device.id, any -> new ArrayList<>());
        attempts.removeIf(attempt -> attempt.target.equals(target));
        attempts.add(new BlockedAttempt(target, Lists.transform(services, service -> service.name), now));
        if (attempts.size() > RECENT) {
            attempts.remove(0);
        }
    }
}
