package org.bulkhead.isolation.policy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.model.Observation;
import org.bulkhead.isolation.model.Station;
import org.onlab.packet.IpAddress;

/** The present policy, plus the services and standing rules that would allow what was answered in audit mode. */
public final class Proposal {
    private static final String DESCRIPTION = "Proposed from what audit mode observed";

    private final Policy policy;
    private final Map<IpAddress, Station> whereabouts;
    private final ObjectNode document;
    private final Set<String> takenNames = new HashSet<>();
    private final Map<String, String> proposedServices = new HashMap<>();

    private Proposal(Policy policy, Map<IpAddress, Station> whereabouts) {
        this.policy = policy;
        this.whereabouts = whereabouts;
        document = policy.toJson();
        policy.services.forEach(service -> takenNames.add(service.name.toLowerCase(Locale.ROOT)));
        policy.rules.forEach(rule -> takenNames.add(rule.name.toLowerCase(Locale.ROOT)));
    }

    /** {@code whereabouts} says where the destinations are plugged in now. */
    public static ObjectNode of(Policy policy, Collection<Observation> observed, Map<IpAddress, Station> whereabouts) {
        Proposal proposal = new Proposal(policy, whereabouts);
        SetMultimap<String, IpAddress> sources =
                MultimapBuilder.treeKeys().treeSetValues().build();
        for (Observation observation : observed) {
            Connection connection = observation.connection;
            List<Service> known = policy.servicesFor(connection);
            boolean allowed = policy.rulesFrom(connection.source).stream()
                    .anyMatch(
                            rule -> known.contains(policy.service(rule.service).orElseThrow()));
            if (observation.answered && !allowed) {
                sources.put(known.isEmpty() ? proposal.serviceFor(connection) : known.get(0).name, connection.source);
            }
        }
        sources.asMap().forEach(proposal::addRule);
        return proposal.document;
    }

    private String serviceFor(Connection connection) {
        return proposedServices.computeIfAbsent(connection.target(), target -> {
            ObjectNode service = add("services", target.replaceAll("[^a-z0-9.]+", "-"));
            service.putArray("addresses").add(connection.destination.toString());
            service.putArray("protocols").add(connection.protocol.toString());
            if (connection.protocol.hasPorts()) {
                service.putArray("ports").add(connection.destinationPort);
            }
            locate(service, connection.destination);
            return service.get("name").asText();
        });
    }

    private void locate(ObjectNode service, IpAddress address) {
        Place place = policy.placeOf(address);
        Station station = whereabouts.get(address);
        if (place.router.isPresent()) {
            service.put("router", place.router.get().name);
        } else if (place.attachment.isPresent()) {
            PolicyWriter.attach(service, place.attachment.get());
        } else if (station != null) {
            PolicyWriter.attach(service, new Attachment(station.port, station.vlan, Optional.empty()));
        }
    }

    private void addRule(String service, Collection<IpAddress> sources) {
        ObjectNode rule = add("rules", "to-" + service.substring(0, Math.min(service.length(), 54)));
        rule.set("from", Json.strings(sources));
        rule.put("service", service);
    }

    private ObjectNode add(String list, String wish) {
        String name = wish;
        for (int suffix = 2; !takenNames.add(name.toLowerCase(Locale.ROOT)); suffix++) {
            name = wish + "-" + suffix;
        }
        return ((ArrayNode) document.get(list)).addObject().put("name", name).put("description", DESCRIPTION);
    }
}
