package org.bulkhead.onoscompat.api;

import java.util.List;
import java.util.function.BooleanSupplier;
import lombok.RequiredArgsConstructor;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.cfg.ConfigProperty;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFlowMod;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.types.EthType;
import org.projectfloodlight.openflow.types.IpProtocol;
import org.projectfloodlight.openflow.types.U16;

/**
 * Has Open vSwitch drop segments with both SYN and FIN, for the sake of a side effect. It caches "to the controller"
 * for a connection's SYN, and corrects that only milliseconds after it has confirmed the connection's rules. Once a
 * rule asks about flags, the cached entry is for SYNs alone, and the segments that follow meet the new rules at once.
 *
 * <p>ONOS cannot express flags, so the rule goes past it. It times out unless renewed, and so never outlives the app
 * for long.
 */
@Workaround(
        versions = "2.5.0 to 2.7.0",
        test = "test_isolation_packet_ins.py::test_with_drop_syn_fin_only_a_connections_syn_comes_up")
@RequiredArgsConstructor
public final class SynFinRule implements AutoCloseable {
    private static final long RENEW_MILLIS = 10_000;
    private static final int SECONDS = 30;
    private static final U16 SYN_AND_FIN = U16.of(0b11);

    private final OpenFlowController controller;
    private final ComponentConfigService config;
    private final int priority;
    private final BooleanSupplier enabled;
    private boolean placed;
    private long renewedAt;

    /** Call about once a second. */
    public void update(long now) {
        // ONOS would import the rule without its flags, as one that drops all of TCP.
        ConfigProperty imports = config.getProperty(ComponentSettings.FLOW_RULE_MANAGER, "importExtraneousRules");
        boolean add = enabled.getAsBoolean() && (imports == null || !imports.asBoolean());
        if (add != placed || add && Math.abs(now - renewedAt) >= RENEW_MILLIS) {
            renewedAt = now;
            send(add);
        }
    }

    @Override
    public void close() {
        if (placed) {
            send(false);
        }
    }

    private void send(boolean add) {
        placed = add;
        for (OpenFlowSwitch sw : controller.getMasterSwitches()) {
            if (isOpenVswitch(sw)) {
                sw.sendMsg(List.of(change(sw.factory(), EthType.IPv4), change(sw.factory(), EthType.IPv6)));
            }
        }
    }

    private OFMessage change(OFFactory factory, EthType family) {
        Match match = factory.buildMatch()
                .setExact(MatchField.ETH_TYPE, family)
                .setExact(MatchField.IP_PROTO, IpProtocol.TCP)
                .setMasked(MatchField.OVS_TCP_FLAGS, SYN_AND_FIN, SYN_AND_FIN)
                .build();
        OFFlowMod.Builder change =
                placed ? factory.buildFlowAdd().setHardTimeout(SECONDS) : factory.buildFlowDeleteStrict();
        return change.setPriority(priority).setMatch(match).build();
    }

    private static boolean isOpenVswitch(OpenFlowSwitch sw) {
        return sw.factory().getVersion() == OFVersion.OF_13 && "Open vSwitch".equals(sw.hardwareDescription());
    }
}
