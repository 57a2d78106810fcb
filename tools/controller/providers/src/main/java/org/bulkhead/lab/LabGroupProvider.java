package org.bulkhead.lab;

import com.google.common.base.Enums;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.onosproject.net.DeviceId;
import org.onosproject.net.driver.DriverService;
import org.onosproject.net.group.GroupOperation;
import org.onosproject.net.group.GroupOperation.GroupMsgErrorCode;
import org.onosproject.net.group.GroupOperations;
import org.onosproject.net.group.GroupProvider;
import org.onosproject.net.group.GroupProviderRegistry;
import org.onosproject.net.group.GroupProviderService;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupMod;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.errormsg.OFGroupModFailedErrorMsg;

/** Installs groups. There is no barrier: as in stock ONOS, only the next poll confirms one. */
@Component(
        immediate = true,
        service = {})
public final class LabGroupProvider extends AbstractProvider implements GroupProvider, OpenFlowEventListener {
    private static final Duration POLL_PERIOD = Duration.ofSeconds(10);

    private final ProviderThread worker = new ProviderThread("groups");
    /** Operations by transaction id, for as long as an error might still answer them. */
    private final Cache<Long, GroupOperation> recent =
            CacheBuilder.newBuilder().expireAfterWrite(30, TimeUnit.SECONDS).build();
    /** The transaction ids of the polls. An app's own request must not confirm a group. */
    private final Cache<Long, Dpid> polls =
            CacheBuilder.newBuilder().expireAfterWrite(30, TimeUnit.SECONDS).build();

    @Reference
    private GroupProviderRegistry registry;

    @Reference
    private OpenFlowController controller;

    @Reference
    private DriverService drivers;

    private volatile GroupProviderService core;

    public LabGroupProvider() {
        super(OpenFlowIds.providerId());
    }

    @Activate
    void activate() {
        core = registry.register(this);
        controller.addEventListener(this);
        worker.every(POLL_PERIOD, () -> controller.getMasterSwitches().forEach(this::poll));
    }

    @Deactivate
    void deactivate() {
        worker.close();
        controller.removeEventListener(this);
        registry.unregister(this);
    }

    @Override
    public void performGroupOperation(DeviceId device, GroupOperations operations) {
        OpenFlowSwitch sw = controller.getSwitch(OpenFlowIds.dpid(device));
        if (sw == null) {
            return; // The core asks again when a poll shows the difference.
        }
        for (GroupOperation operation : operations.operations()) {
            OFGroupMod mod = GroupCodec.write(operation, sw.factory(), driver(device));
            recent.put(mod.getXid(), operation);
            sw.sendMsg(mod);
        }
    }

    @Override
    public void handleMessage(Dpid dpid, OFMessage message) {
        if (message instanceof OFGroupDescStatsReply && polls.asMap().remove(message.getXid(), dpid)) {
            DriverExtensions driver = driver(OpenFlowIds.deviceId(dpid));
            worker.execute(() -> core.pushGroupMetrics(
                    driver.device,
                    ((OFGroupDescStatsReply) message)
                            .getEntries().stream()
                                    .map(entry -> GroupCodec.read(entry, driver))
                                    .collect(Collectors.toList())));
        } else if (message instanceof OFGroupModFailedErrorMsg) {
            GroupOperation operation = recent.asMap().remove(message.getXid());
            if (operation != null) {
                String name = ((OFGroupModFailedErrorMsg) message).getCode().name();
                GroupMsgErrorCode code =
                        Enums.getIfPresent(GroupMsgErrorCode.class, name).orNull();
                worker.execute(() -> core.groupOperationFailed(
                        OpenFlowIds.deviceId(dpid), GroupOperation.createFailedGroupOperation(operation, code)));
            }
        }
    }

    private void poll(OpenFlowSwitch sw) {
        OFMessage request = sw.factory().buildGroupDescStatsRequest().build();
        polls.put(request.getXid(), sw.getDpid());
        sw.sendMsg(request);
    }

    private DriverExtensions driver(DeviceId device) {
        return new DriverExtensions(device, () -> drivers.createHandler(device));
    }
}
