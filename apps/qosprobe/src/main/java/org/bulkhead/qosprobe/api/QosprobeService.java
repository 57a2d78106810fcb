package org.bulkhead.qosprobe.api;

import java.util.List;
import java.util.Optional;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;
import org.onosproject.event.ListenerService;

/** Runs experiments on switches, and keeps their profiles. Only the leader has it. A refusal is an {@link ApiException}. */
public interface QosprobeService extends ListenerService<ProbeEvent, ProbeListener> {
    QosprobeStatus status();

    AgentTokens agentTokens();

    List<ProbeEndpoint> endpoints();

    ProbeRun start(ProbeRequest request, Actor actor);

    /** The run stays in the state RUNNING until its traffic and its rules are gone. */
    ProbeRun cancel(String id, Actor actor);

    /** Newest first, without their series. */
    List<ProbeRun> runs();

    /** With its series, once it has ended. */
    Optional<ProbeRun> findRun(String id);

    default ProbeRun run(String id) {
        return findRun(id).orElseThrow(() -> ApiException.notFound("id: there is no run " + SafeText.quoted(id)));
    }

    List<ProbeProfile> profiles();

    default ProbeProfile profile(String device) {
        return profiles().stream()
                .filter(profile -> profile.device.toString().equalsIgnoreCase(device))
                .findAny()
                .orElseThrow(() -> ApiException.notFound("device: " + SafeText.quoted(device) + " has no profile"));
    }

    /** Makes a switch count as never probed. Its runs stay. */
    ProbeProfile forgetProfile(String device, Actor actor);
}
