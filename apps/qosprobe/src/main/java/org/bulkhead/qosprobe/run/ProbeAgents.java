package org.bulkhead.qosprobe.run;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.qosprobe.api.ProbeEndpoint;
import org.bulkhead.runtime.api.ApiException;

/** The registered agents. The agents' own route calls this, and nothing else does from outside. */
@RequiredArgsConstructor
public final class ProbeAgents {
    public final AgentTokens tokens;
    private final DoubleSupplier clock;
    private final Map<String, ProbeAgent> agents = new ConcurrentHashMap<>();

    /** The call of an agent that has shown its token. */
    public AgentPoll.Reply poll(String name, AgentPoll poll) {
        return get(name).poll(poll, clock.getAsDouble());
    }

    List<ProbeEndpoint> endpoints(ProbeNetwork network) {
        double now = clock.getAsDouble();
        return tokens.names().stream()
                .sorted()
                .map(name -> get(name).describe(network, now))
                .collect(Collectors.toList());
    }

    ProbeAgent registered(String field, String name) {
        if (!tokens.names().contains(name)) {
            throw ApiException.invalid(field, "no agent " + name + " is registered");
        }
        return get(name);
    }

    private ProbeAgent get(String name) {
        return agents.computeIfAbsent(name, ProbeAgent::new);
    }
}
