package org.bulkhead.isolation.portal;

import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.DeviceOwner;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.UserGrant;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.northbound.api.Actor;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** The part of isolation that the portal uses, in memory. Each device's binding is named after it. */
public final class FakeIsolationService {
    final Map<IpAddress, String> holders = new HashMap<>();
    final Map<String, Grant> grants = new LinkedHashMap<>();
    final Map<String, DeviceOwner> owners = new HashMap<>();
    Policy policy = Policy.EMPTY;

    private final LongSupplier clock;

    FakeIsolationService(LongSupplier clock) {
        this.clock = clock;
    }

    IsolationService asService() {
        return Reflection.newProxy(IsolationService.class, (proxy, method, arguments) -> {
            try {
                return getClass()
                        .getMethod(method.getName(), method.getParameterTypes())
                        .invoke(this, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    public Policy policy() {
        return policy;
    }

    public Grant grant(IpAddress address, String service, int seconds, Optional<String> user, Actor actor) {
        long now = clock.getAsLong();
        Grant grant = Grant.builder()
                .id(UUID.randomUUID().toString())
                .binding(holders.get(address))
                .address(address)
                .service(service)
                .user(user)
                .grantedBy(actor.name)
                .created(now)
                .expires(now + seconds * 1000L)
                .build();
        grants.put(grant.id, grant);
        return grant;
    }

    public List<Grant> grantAll(List<UserGrant> wanted) {
        return wanted.stream()
                .flatMap(each -> grantsOf(each.binding).stream()
                        .filter(grant ->
                                grant.service.equals(each.service) && grant.user.equals(Optional.of(each.user)))
                        .findAny()
                        .map(grant -> extend(grant.id, each.seconds, each.actor))
                        .or(() -> findBinding(each.binding)
                                .flatMap(Binding::mainAddress)
                                .map(address ->
                                        grant(address, each.service, each.seconds, Optional.of(each.user), each.actor)))
                        .stream())
                .collect(Collectors.toList());
    }

    public List<Quarantine> quarantines() {
        return List.of();
    }

    public Grant extend(String id, int seconds, Actor actor) {
        return grants.compute(id, (same, grant) -> grant.until(clock.getAsLong() + seconds * 1000L));
    }

    public Grant revoke(String id, Actor actor) {
        return grants.remove(id);
    }

    public List<Grant> grants() {
        grants.values().removeIf(grant -> grant.expires <= clock.getAsLong());
        return List.copyOf(grants.values());
    }

    public List<Grant> grantsOf(String binding) {
        return grants().stream().filter(grant -> grant.binding.equals(binding)).collect(Collectors.toList());
    }

    public void setOwner(String binding, DeviceOwner owner) {
        owners.put(binding, owner);
    }

    public Optional<Binding> findBinding(String id) {
        return holders.keySet().stream()
                .filter(address -> holders.get(address).equals(id))
                .findAny()
                .flatMap(this::holderOf);
    }

    public Optional<Binding> holderOf(IpAddress address) {
        Station station =
                new Station(ConnectPoint.deviceConnectPoint("of:0000000000000001/1"), VlanId.NONE, MacAddress.ZERO);
        return Optional.ofNullable(holders.get(address))
                .map(id -> new Binding(id, station, Map.of(address, Binding.Source.DHCP), 0)
                        .withOwner(Optional.ofNullable(owners.get(id))));
    }
}
