package org.bulkhead.fwoffload.api;

import java.util.List;
import java.util.stream.Stream;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.onosproject.event.ListenerService;

/**
 * fwoffload, as REST, the shell, agents and other apps use it. It is registered on the node that leads.
 *
 * <p>A change returns once it is stored and in the audit log. A refusal is an {@link
 * org.bulkhead.runtime.api.ApiException}. Calls may wait, so none belongs in a packet processor.
 */
public interface OffloadService extends ListenerService<OffloadEvent, OffloadListener> {
    OffloadStatus status();

    List<FirewallStatus> firewalls();

    /** Gives the firewall no new device, and moves each of its own once that is idle or, if forced, now. */
    FirewallStatus drain(String firewall, boolean force, Actor actor);

    FirewallStatus undrain(String firewall, Actor actor);

    List<FirewallAssignment> devices();

    /** The connections that are on a bypass, the last to be evicted first. */
    List<InspectedConnection> offloads();

    /** The open connections, those with the most bytes first. */
    List<InspectedConnection> connections();

    /** The connections that ended, newest first. */
    Stream<InspectedConnection> records();

    List<BypassTableUse> tables();

    ModelQuality model();

    /** Sets the component property {@code policy}. */
    void setPolicy(OffloadSettings.Policy policy, Actor actor);

    /** Asks for a bypass whatever the policy says. It follows if the connection is established and there is space. */
    InspectedConnection request(FiveTuple connection, Actor actor);

    /** Keeps a connection on its firewall. The reason may be empty. */
    Veto veto(FiveTuple connection, String reason, Actor actor);

    List<Veto> vetoes();

    AgentTokens agents();

    /** Takes the report of the firewall that has the agent's name. */
    FirewallReport.Reply report(FirewallReport report, Actor agent);
}
