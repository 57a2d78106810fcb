package org.bulkhead.lab;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.MeterFailReason;
import org.onosproject.net.meter.MeterOperation;
import org.onosproject.net.meter.MeterOperations;
import org.onosproject.net.meter.MeterProvider;
import org.onosproject.net.meter.MeterProviderRegistry;
import org.onosproject.net.meter.MeterProviderService;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFMeterMod;
import org.projectfloodlight.openflow.protocol.OFMeterStatsReply;
import org.projectfloodlight.openflow.protocol.errormsg.OFMeterModFailedErrorMsg;

/** Installs meters. There is no barrier: as in stock ONOS, only the next poll confirms one. */
@Component(
        immediate = true,
        service = {})
public final class LabMeterProvider extends AbstractProvider
        implements MeterProvider, SwitchEventAdapter, OpenFlowEventListener {
    private static final Duration POLL_PERIOD = Duration.ofSeconds(10);
    private static final long ALL_METERS = 0xffffffffL;

    private final ProviderThread worker = new ProviderThread("meters");

    /** Operations by transaction id, for as long as an error might still answer them. */
    private final Cache<Long, MeterOperation> recent =
            CacheBuilder.newBuilder().expireAfterWrite(30, TimeUnit.SECONDS).build();

    @Reference
    private MeterProviderRegistry registry;

    @Reference
    private OpenFlowController controller;

    @Reference
    private CoreService applications;

    private volatile MeterProviderService core;
    private volatile ApplicationId app;

    public LabMeterProvider() {
        super(OpenFlowIds.providerId());
    }

    @Activate
    void activate() {
        app = applications.registerApplication(OpenFlowIds.APP_NAME);
        core = registry.register(this);
        controller.addEventListener(this);
        listenTo(controller);
        worker.every(POLL_PERIOD, this::poll);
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
        DeviceId device = OpenFlowIds.deviceId(dpid);
        OpenFlowSwitch sw = controller.getSwitch(dpid);
        if (sw != null && hasMeters(sw)) {
            core.pushMeterFeatures(device, MeterCodec.read(device, sw.getMeterFeatures()));
        }
    }

    @Override
    public void switchRemoved(Dpid dpid) {
        core.deleteMeterFeatures(OpenFlowIds.deviceId(dpid));
    }

    @Override
    public void performMeterOperation(DeviceId device, MeterOperations operations) {
        operations.operations().forEach(operation -> performMeterOperation(device, operation));
    }

    @Override
    public void performMeterOperation(DeviceId device, MeterOperation operation) {
        OpenFlowSwitch sw = controller.getSwitch(OpenFlowIds.dpid(device));
        if (sw == null) {
            core.meterOperationFailed(operation, MeterFailReason.UNKNOWN_DEVICE);
            return;
        }
        OFMeterMod mod = MeterCodec.write(operation, sw.factory());
        recent.put(mod.getXid(), operation);
        sw.sendMsg(mod);
    }

    @Override
    public void handleMessage(Dpid dpid, OFMessage message) {
        if (message instanceof OFMeterStatsReply) {
            DeviceId device = OpenFlowIds.deviceId(dpid);
            core.pushMeterMetrics(
                    device,
                    ((OFMeterStatsReply) message)
                            .getEntries().stream()
                                    .map(stats -> MeterCodec.read(device, app, stats))
                                    .collect(Collectors.toList()));
        } else if (message instanceof OFMeterModFailedErrorMsg) {
            MeterOperation operation = recent.asMap().remove(message.getXid());
            if (operation != null) {
                core.meterOperationFailed(operation, MeterCodec.read(((OFMeterModFailedErrorMsg) message).getCode()));
            }
        }
    }

    private void poll() {
        for (OpenFlowSwitch sw : controller.getMasterSwitches()) {
            if (hasMeters(sw)) {
                sw.sendMsg(sw.factory()
                        .buildMeterStatsRequest()
                        .setMeterId(ALL_METERS)
                        .build());
            }
        }
    }

    private static boolean hasMeters(OpenFlowSwitch sw) {
        return sw.getMeterFeatures() != null && sw.getMeterFeatures().getMaxMeter() > 0;
    }
}
