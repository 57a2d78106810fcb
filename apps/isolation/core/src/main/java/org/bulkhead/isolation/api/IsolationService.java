package org.bulkhead.isolation.api;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.northbound.api.Actor;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.event.ListenerService;
import org.onosproject.net.ConnectPoint;

/**
 * Isolation, as REST, the shell, the portal and other apps use it.
 *
 * <p>A change returns once it is stored, in force for the next packet and in the audit log. A refusal is a {@link
 * org.bulkhead.runtime.api.ApiException}. Calls may wait, so none belongs in a packet processor.
 */
public interface IsolationService extends ListenerService<IsolationEvent, IsolationListener> {
    Policy policy();

    /**
     * Replaces the policy by what {@code edit} makes of the present one, with no other change in between. Live connections are evaluated again, and the grants that it no longer supports end. A policy that fails one of its own tests is refused.
     */
    PolicyChangeResult changePolicy(UnaryOperator<Policy> edit, Actor actor);

    PolicyHistory history();

    DeviceInventory inventory();

    /** What {@link #changePolicy} would do. */
    PolicyChangeResult dryRun(Policy candidate);

    /** Until the result is closed, the portal takes part in every change of policy and every dry run. */
    AutoCloseable participate(PolicyParticipant portal);

    /** Grants a service to the device that holds the address now. It is up to the caller to check a user's rights. */
    Grant grant(IpAddress address, String service, int seconds, Optional<String> user, Actor actor);

    /** If storage does not confirm a grant that has a key, it stays, so that the repeat can settle the matter. */
    Grant grant(OperatorGrant request, Actor actor);

    /**
     * Makes each grant, or gives the user's present one the new end, and waits for storage only once. Leaves out those whose service is gone, or whose device has no address.
     */
    List<Grant> grantAll(List<UserGrant> wanted);

    /** Makes a grant end that many seconds from now. */
    Grant extend(String id, int seconds, Actor actor);

    Grant revoke(String id, Actor actor);

    List<Grant> grants();

    Optional<Grant> findGrant(String id);

    List<Grant> grantsOf(String binding);

    List<Binding> bindings();

    Optional<Binding> findBinding(String id);

    /** The device that holds the address. An address behind a router has none. */
    Optional<Binding> holderOf(IpAddress address);

    /** A user has signed in on the device. */
    void setOwner(String binding, DeviceOwner owner);

    /** Until the result is closed, the listener gets the edge ports' EAPOL frames and hears of their devices. */
    PortAccess attach(PortAccessListener listener);

    /** Forgets a device, which ends its grants and frees its addresses. */
    Binding unbind(String id, Actor actor);

    List<LiveConnection> connections();

    /** The connections that a device opened. */
    List<LiveConnection> connectionsOf(String binding);

    /** A device's most recent denials, newest first. */
    List<BlockedAttempt> blockedAttemptsOf(String binding);

    /** Explains a connection with the code that enforces, and sends nothing. */
    ConnectionTrace trace(FiveTuple connection);

    /** Reads the switches' tables, and finds what they deliver that the policy does not allow. */
    Verification verify();

    Quarantine quarantine(IpAddress address, String reason, boolean reasonShown, Actor actor);

    Quarantine release(MacAddress mac, Actor actor);

    List<Quarantine> quarantines();

    /** The links between switches that are accepted, and those that ONOS has discovered besides. */
    List<TrunkState> trunks();

    /** Accepts the link that ONOS has discovered at the port. */
    TrunkState acceptTrunk(ConnectPoint port, Actor actor);

    TrunkState forgetTrunk(ConnectPoint port, Actor actor);

    List<Observation> observations();

    List<FrameObservation> frameObservations();

    void clearObservations(Actor actor);

    IsolationStatus status();
}
