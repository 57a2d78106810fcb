package org.bulkhead.isolation.engine;

import java.util.Optional;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.isolation.access.Grants;
import org.bulkhead.isolation.access.IdempotencyKeys;
import org.bulkhead.isolation.access.Judge;
import org.bulkhead.isolation.access.Quarantines;
import org.bulkhead.isolation.access.RuleHolders;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.context.Memory;
import org.bulkhead.isolation.identity.Bindings;
import org.bulkhead.isolation.identity.Registrar;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.path.Fabric;
import org.onlab.packet.IpAddress;

/** The tables that the engine's classes share. */
final class Parts implements Registrar.Stakes {
    /**
     * A restart forgets connections, and one whose service speaks next would hang. For as long as TCP may wait between
     * retransmissions, a service may therefore remind a device that is allowed to use it.
     */
    private static final long RECOVERY_MILLIS = 120_000;

    final Fabric fabric = new Fabric();
    final ConnectionTable connections = new ConnectionTable();
    final Firewalls firewalls = new Firewalls();
    final Qos qos = new Qos(fabric);
    final Idleness idleness;
    final Context context;
    final RuleInstaller installer;
    final Bindings bindings;
    final Grants grants;
    final IdempotencyKeys keys;
    final Quarantines quarantines;
    final Observations observations;
    final RuleHolders holders;
    final Judge judge;
    final LinkAdmission links;
    final Memory memory;
    private final long started;

    Parts(Context context, RuleInstaller installer, Memory memory, Bindings.Listener listener, long now) {
        this.context = context;
        this.installer = installer;
        idleness = new Idleness(context, connections);
        bindings = new Bindings(memory.bindings(), listener, now);
        grants = new Grants(memory.grants());
        keys = new IdempotencyKeys(memory.idempotencyKeys(), grants);
        quarantines = new Quarantines(memory.quarantines());
        observations = new Observations(memory.observations());
        this.memory = memory;
        holders = new RuleHolders(bindings, memory.ruleHolders().load());
        judge = new Judge(bindings, grants, quarantines, holders);
        links = new LinkAdmission(context, fabric, bindings, memory.trunks());
        started = now;
    }

    /** The device on the campus that takes frames for an address: its holder, or the router that it is behind. */
    Optional<Binding> deviceFor(IpAddress address) {
        return bindings.holderOf(context.policy().nextHop(address));
    }

    /** Whether the device may have connections that a recent restart has forgotten. */
    boolean isRecovering(Binding device, long now) {
        return device.since < started && now - started < RECOVERY_MILLIS;
    }

    @Override
    public boolean isInQuarantine(Binding binding) {
        return judge.isInQuarantine(binding);
    }

    @Override
    public boolean isInUse(Binding binding) {
        return !grants.of(binding.id).isEmpty() || connections.involves(binding.id) || isInQuarantine(binding);
    }

    @Override
    public boolean wasGrantedSince(Binding binding, long time) {
        return grants.of(binding.id).stream().anyMatch(grant -> grant.created > time);
    }
}
