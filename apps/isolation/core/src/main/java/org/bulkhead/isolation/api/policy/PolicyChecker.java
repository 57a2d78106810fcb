package org.bulkhead.isolation.api.policy;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.InputErrors;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;

/** Checks what a policy's entries say of each other. */
@RequiredArgsConstructor
final class PolicyChecker {
    private final Policy policy;
    private final InputErrors errors;

    void check() {
        PolicyDocument document = policy.document;
        document.namedLists().forEach(this::checkNamesAreUnique);
        forEach(
                "rules",
                document.rules,
                (entry, rule) ->
                        checkServices(entry + (rule.service == null ? ".services" : ".service"), rule.serviceNames()));
        forEach("tests", document.tests, (entry, test) -> {
            checkServices(entry + ".reach", test.reach);
            checkServices(entry + ".neverReach", test.neverReach);
        });
        checkServices("quarantine.services", QuarantineTerms.of(policy).services);
        boolean hasResolver =
                policy.services.stream().anyMatch(service -> service.helper.equals(Optional.of(ProtocolHelper.DNS)));
        forEach("services", policy.services, (entry, service) -> checkService(entry, service, hasResolver));
        forEach("dhcpServers", policy.dhcpServers, this::checkDhcpServer);
        Set<MacAddress> macs = new HashSet<>();
        forEach("devices", document.devices, (entry, device) -> {
            if (!macs.add(device.mac)) {
                errors.add(entry + ".mac", Addresses.format(device.mac) + " is used twice");
            }
        });
    }

    private void checkNamesAreUnique(String list, List<? extends PolicyDocument.Named> entries) {
        Set<String> seen = new HashSet<>();
        forEach(list, entries, (entry, named) -> {
            if (!seen.add(named.name().toLowerCase(Locale.ROOT))) {
                errors.add(entry + ".name", SafeText.quoted(named.name()) + " is used twice");
            }
        });
    }

    private void checkServices(String field, List<String> names) {
        names.stream()
                .filter(name -> policy.service(name).isEmpty())
                .forEach(name -> errors.add(field, "no service is named " + SafeText.quoted(name)));
    }

    private void checkService(String entry, NetworkService service, boolean hasResolver) {
        service.qosClass
                .filter(name -> policy.qosClasses.stream().noneMatch(qos -> qos.name.equals(name)))
                .ifPresent(name -> errors.add(entry + ".qosClass", "no class is named " + SafeText.quoted(name)));
        service.router.ifPresent(name -> checkBehind(entry, service, name));
        if (service.proactive && !service.hasFewTargets()) {
            errors.add(
                    entry + ".proactive",
                    "each address, protocol and port takes rules of its own, so there can be no prefix, and at most "
                            + NetworkService.FEW_TARGETS + " combinations");
        }
        if (!service.hostnames.isEmpty() && !hasResolver) {
            errors.add(entry + ".hostnames", "no resolver is trusted; give your DNS service \"helper\": \"dns\"");
        }
        if (service.helper.equals(Optional.of(ProtocolHelper.DNS))
                && !service.addresses.stream().allMatch(this::isTrustworthy)) {
            errors.add(
                    entry + ".helper",
                    "a trusted resolver needs single addresses, each attached, pinned or behind a router");
        }
    }

    private boolean isTrustworthy(IpPrefix resolver) {
        return Addresses.isSingle(resolver)
                && policy.locationOf(resolver.address()).attachment.isPresent();
    }

    private void checkBehind(String entry, NetworkService service, String name) {
        Optional<Router> router =
                policy.routers.stream().filter(each -> each.name.equals(name)).findFirst();
        if (router.isEmpty()) {
            errors.add(entry + ".router", "no router is named " + SafeText.quoted(name));
            return;
        }
        service.addresses.stream()
                .filter(prefix -> router.get().prefixes.stream().noneMatch(routed -> routed.contains(prefix)))
                .forEach(prefix -> errors.add(
                        entry + ".addresses", Addresses.format(prefix) + " is not in the prefixes of " + name));
    }

    private void checkDhcpServer(String entry, IpAddress server) {
        AddressLocation location = policy.locationOf(server);
        if (location.attachment.isEmpty() || location.router.isPresent()) {
            errors.add(
                    entry,
                    server
                            + " must be an address to which a pin, a service or a router gives an attachment; for a server behind a relay, name the relay");
        }
    }

    /** Gives each entry with its place in the document. */
    static <T> void forEach(String list, List<T> entries, BiConsumer<String, T> visitor) {
        for (int i = 0; i < entries.size(); i++) {
            visitor.accept(list + "[" + i + "]", entries.get(i));
        }
    }
}
