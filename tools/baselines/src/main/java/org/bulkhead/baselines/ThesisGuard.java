package org.bulkhead.baselines;

import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.bulkhead.dosguard.analysis.ThesisAlgorithm;
import org.bulkhead.dosguard.onos.FieldSelectors;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;
import org.bulkhead.southbound.api.FlowPriority;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.Device;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.packet.InboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** A baseline, not for real networks: the thesis's algorithm to the letter, with its rules on every switch. */
@Component(
        immediate = true,
        enabled = false,
        service = {})
public final class ThesisGuard implements PacketProcessor {
    @Reference
    CoreService core;

    @Reference
    PacketService packets;

    @Reference
    FlowRuleService flows;

    @Reference
    DeviceService devices;

    private final ThesisAlgorithm detector = new ThesisAlgorithm();
    private final FrameHeaders headers = new FrameHeaders();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private ApplicationId app;

    @Activate
    void activate() {
        app = core.registerApplication("org.bulkhead.baselines.thesis");
        packets.addProcessor(this, PacketProcessor.advisor(2));
        int window = ThesisAlgorithm.WINDOW_MILLIS;
        timer.scheduleAtFixedRate(this::closeWindow, window, window, TimeUnit.MILLISECONDS);
    }

    @Deactivate
    synchronized void deactivate() {
        timer.shutdown();
        packets.removeProcessor(this);
        flows.removeFlowRulesById(app);
    }

    @Override
    public synchronized void process(PacketContext context) {
        InboundPacket packet = context.inPacket();
        if (!headers.read(
                        (int) packet.receivedFrom().port().toLong(),
                        packet.unparsed().array())
                .isLinkDiscovery()) {
            detector.count(headers);
        }
    }

    private synchronized void closeWindow() {
        for (Map<FrameField, FieldValue> fields : detector.closeWindow()) {
            for (Device device : devices.getAvailableDevices()) {
                flows.applyFlowRules(DefaultFlowRule.builder()
                        .forDevice(device.id())
                        .fromApp(app)
                        .withPriority(FlowPriority.MITIGATION.priority)
                        .withSelector(FieldSelectors.of(fields).build())
                        .withTreatment(DefaultTrafficTreatment.builder().drop().build())
                        .makePermanent()
                        .build());
            }
        }
    }
}
