package org.bulkhead.lab;

import org.onlab.packet.ChassisId;
import org.onosproject.net.AnnotationKeys;
import org.onosproject.net.DefaultAnnotations;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Port;
import org.onosproject.net.device.DefaultDeviceDescription;
import org.onosproject.net.device.DefaultPortDescription;
import org.onosproject.net.device.DefaultPortStatistics;
import org.onosproject.net.device.DeviceDescription;
import org.onosproject.net.device.PortDescription;
import org.onosproject.net.device.PortStatistics;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFPortConfig;
import org.projectfloodlight.openflow.protocol.OFPortDesc;
import org.projectfloodlight.openflow.protocol.OFPortFeatures;
import org.projectfloodlight.openflow.protocol.OFPortState;
import org.projectfloodlight.openflow.protocol.OFPortStatsEntry;

/** Describes a switch and its ports in ONOS's terms. */
final class DeviceDescriptions {
    private static final int KBPS_PER_MBPS = 1000;

    private DeviceDescriptions() {}

    static DeviceDescription device(OpenFlowSwitch sw) {
        String channel = sw.channelId();
        return new DefaultDeviceDescription(
                Dpid.uri(sw.getId()),
                sw.deviceType(),
                sw.manufacturerDescription(),
                sw.hardwareDescription(),
                sw.softwareDescription(),
                sw.serialNumber(),
                new ChassisId(sw.getId()),
                DefaultAnnotations.builder()
                        .set(AnnotationKeys.PROTOCOL, sw.factory().getVersion().name())
                        .set(AnnotationKeys.CHANNEL_ID, channel)
                        .set(AnnotationKeys.MANAGEMENT_ADDRESS, channel.replaceFirst(":\\d+$", ""))
                        .build());
    }

    static PortDescription port(OFPortDesc port, boolean removed) {
        boolean switchedOn = !port.getConfig().contains(OFPortConfig.PORT_DOWN);
        return DefaultPortDescription.builder()
                .withPortNumber(OpenFlowIds.port(port.getPortNo()))
                .isEnabled(!removed && switchedOn && !port.getState().contains(OFPortState.LINK_DOWN))
                .isRemoved(removed)
                .type(port.getCurr().contains(OFPortFeatures.PF_FIBER) ? Port.Type.FIBER : Port.Type.COPPER)
                .portSpeed(port.getCurrSpeed() / KBPS_PER_MBPS)
                .annotations(DefaultAnnotations.builder()
                        .set(AnnotationKeys.PORT_NAME, port.getName())
                        .set(AnnotationKeys.PORT_MAC, port.getHwAddr().toString())
                        .set(AnnotationKeys.ADMIN_STATE, switchedOn ? "enabled" : "disabled")
                        .build())
                .build();
    }

    static PortStatistics counters(DeviceId device, OFPortStatsEntry stats) {
        return DefaultPortStatistics.builder()
                .setDeviceId(device)
                .setPort(OpenFlowIds.port(stats.getPortNo()))
                .setPacketsReceived(stats.getRxPackets().getValue())
                .setPacketsSent(stats.getTxPackets().getValue())
                .setBytesReceived(stats.getRxBytes().getValue())
                .setBytesSent(stats.getTxBytes().getValue())
                .setPacketsRxDropped(stats.getRxDropped().getValue())
                .setPacketsTxDropped(stats.getTxDropped().getValue())
                .setPacketsRxErrors(stats.getRxErrors().getValue())
                .setPacketsTxErrors(stats.getTxErrors().getValue())
                .setDurationSec(stats.getDurationSec())
                .setDurationNano(stats.getDurationNsec())
                .build();
    }
}
