package org.bulkhead.lab;

import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableBiMap;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;
import org.onosproject.net.DeviceId;
import org.onosproject.net.MastershipRole;
import org.onosproject.net.PortNumber;
import org.onosproject.net.device.DeviceProvider;
import org.onosproject.net.device.DeviceProviderRegistry;
import org.onosproject.net.device.DeviceProviderService;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.onosproject.openflow.controller.RoleState;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFPortConfig;
import org.projectfloodlight.openflow.protocol.OFPortReason;
import org.projectfloodlight.openflow.protocol.OFPortStatsReply;
import org.projectfloodlight.openflow.protocol.OFPortStatus;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.types.OFPort;

/** Reports switches, their ports and port counters, and relays mastership. */
@Component(
        immediate = true,
        service = {})
@Slf4j
public final class LabDeviceProvider extends AbstractProvider
        implements DeviceProvider, SwitchEventAdapter, OpenFlowEventListener {
    private static final Duration POLL_PERIOD = Duration.ofSeconds(5);
    private static final BiMap<MastershipRole, RoleState> ROLES = ImmutableBiMap.of(
            MastershipRole.MASTER, RoleState.MASTER,
            MastershipRole.STANDBY, RoleState.EQUAL,
            MastershipRole.NONE, RoleState.SLAVE);

    private final ProviderThread worker = new ProviderThread("devices");

    @Reference
    private DeviceProviderRegistry registry;

    @Reference
    private OpenFlowController controller;

    private volatile DeviceProviderService core;

    public LabDeviceProvider() {
        super(OpenFlowIds.providerId());
    }

    @Activate
    void activate() {
        core = registry.register(this);
        controller.addEventListener(this);
        listenTo(controller);
        worker.every(
                POLL_PERIOD,
                () -> controller
                        .getMasterSwitches()
                        .forEach(sw -> sw.sendMsg(sw.factory()
                                .buildPortStatsRequest()
                                .setPortNo(OFPort.ANY)
                                .build())));
    }

    @Deactivate
    void deactivate() {
        worker.close();
        controller.removeListener(this);
        controller.removeEventListener(this);
        registry.unregister(this);
    }

    @Override
    public void switchAdded(Dpid dpid) {
        OpenFlowSwitch sw = controller.getSwitch(dpid);
        if (sw == null) {
            return;
        }
        if (sw.factory().getVersion() != OFVersion.OF_13) {
            log.error(
                    "Refusing {}: it speaks {}, and the lab's controller only OF_13",
                    dpid,
                    sw.factory().getVersion());
            sw.disconnectSwitch();
            return;
        }
        core.deviceConnected(OpenFlowIds.deviceId(dpid), DeviceDescriptions.device(sw));
        switchChanged(dpid);
    }

    @Override
    public void switchRemoved(Dpid dpid) {
        core.deviceDisconnected(OpenFlowIds.deviceId(dpid));
    }

    @Override
    public void switchChanged(Dpid dpid) {
        OpenFlowSwitch sw = controller.getSwitch(dpid);
        if (sw != null) {
            core.updatePorts(
                    OpenFlowIds.deviceId(dpid),
                    sw.getPorts().stream()
                            .map(port -> DeviceDescriptions.port(port, false))
                            .collect(Collectors.toList()));
        }
    }

    @Override
    public void portChanged(Dpid dpid, OFPortStatus status) {
        core.portStatusChanged(
                OpenFlowIds.deviceId(dpid),
                DeviceDescriptions.port(status.getDesc(), status.getReason() == OFPortReason.DELETE));
    }

    @Override
    public void receivedRoleReply(Dpid dpid, RoleState requested, RoleState response) {
        core.receivedRoleReply(
                OpenFlowIds.deviceId(dpid),
                ROLES.inverse().get(requested),
                ROLES.inverse().get(response));
    }

    @Override
    public void handleMessage(Dpid dpid, OFMessage message) {
        if (message instanceof OFPortStatsReply) {
            DeviceId device = OpenFlowIds.deviceId(dpid);
            core.updatePortStatistics(
                    device,
                    ((OFPortStatsReply) message)
                            .getEntries().stream()
                                    .filter(stats ->
                                            !OpenFlowIds.port(stats.getPortNo()).isLogical())
                                    .map(stats -> DeviceDescriptions.counters(device, stats))
                                    .collect(Collectors.toList()));
        }
    }

    @Override
    public void roleChanged(DeviceId device, MastershipRole role) {
        controller.setRole(OpenFlowIds.dpid(device), ROLES.get(role));
    }

    @Override
    public boolean isReachable(DeviceId device) {
        return connected(device).isPresent();
    }

    /** The reply arrives as {@link #switchChanged}. */
    @Override
    public void triggerProbe(DeviceId device) {
        connected(device)
                .ifPresentOrElse(
                        sw -> sw.sendMsg(sw.factory().buildFeaturesRequest().build()),
                        () -> core.deviceDisconnected(device));
    }

    @Override
    public void triggerDisconnect(DeviceId device) {
        connected(device).ifPresent(OpenFlowSwitch::disconnectSwitch);
    }

    @Override
    public void changePortState(DeviceId device, PortNumber number, boolean enable) {
        connected(device)
                .ifPresent(sw -> sw.getPorts().stream()
                        .filter(port -> port.getPortNo().equals(OpenFlowIds.port(number)))
                        .forEach(port -> sw.sendMsg(sw.factory()
                                .buildPortMod()
                                .setPortNo(port.getPortNo())
                                .setHwAddr(port.getHwAddr())
                                .setMask(Set.of(OFPortConfig.PORT_DOWN))
                                .setConfig(enable ? Set.of() : Set.of(OFPortConfig.PORT_DOWN))
                                .build())));
    }

    private Optional<OpenFlowSwitch> connected(DeviceId device) {
        return Optional.ofNullable(controller.getSwitch(OpenFlowIds.dpid(device)))
                .filter(OpenFlowSwitch::isConnected);
    }
}
