package org.bulkhead.common.onos;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.flow.RuleReport;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.projectfloodlight.openflow.protocol.OFFlowModFailedCode;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.errormsg.OFFlowModFailedErrorMsg;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TableId;

/**
 * Listens to the switches directly, for what ONOS's flow service keeps to itself: why a rule was rejected, and what a
 * table really holds. It deletes the app's strays, and polls when ONOS has paused its own polling under load.
 */
public final class TableWatcher implements OpenFlowEventListener {
    /** A little longer than ONOS's own interval, so that no poll is added while ONOS is polling. */
    private static final long SILENCE_MILLIS = 6_000;

    /** Reading a table costs about as much as filling it did, which is why ONOS stops under load. */
    private static final int MANY_RULES = 5_000;

    private static final long LARGE_SILENCE_MILLIS = 120_000;
    private static final int COOKIE_AT = 8;
    private static final int APP_SHIFT = 48;

    private final Channels channels;
    private final ApplicationId app;
    private final RuleInstaller installer;
    private final Executor loop;
    private final BiConsumer<DeviceId, List<RuleReport>> reports;
    private final Map<Long, Long> lastHeard = new ConcurrentHashMap<>();
    private volatile Consumer<DeviceId> strays = device -> {};

    public TableWatcher(
            Channels channels,
            ApplicationId app,
            RuleInstaller installer,
            Executor loop,
            BiConsumer<DeviceId, List<RuleReport>> reports) {
        this.channels = channels;
        this.app = app;
        this.installer = installer;
        this.loop = loop;
        this.reports = reports;
    }

    /** Also tells of each switch on which a stray is found. */
    public void onStray(Consumer<DeviceId> listener) {
        strays = listener;
    }

    /** Call about once a second. */
    public void pollSilentSwitches() {
        loop.execute(() -> poll(System.currentTimeMillis()));
    }

    private void poll(long now) {
        boolean large = installer.count() > MANY_RULES;
        boolean largeOnePolled = false;
        for (Dpid dpid : channels.switches()) {
            long silence = now - lastHeard.getOrDefault(dpid.value(), 0L);
            if (large ? silence > LARGE_SILENCE_MILLIS && !largeOnePolled : silence > SILENCE_MILLIS) {
                largeOnePolled |= large;
                lastHeard.put(dpid.value(), now);
                askForTable(channels, dpid);
            }
        }
    }

    public static void askForTable(Channels channels, Dpid dpid) {
        // The whole table: ONOS reads every reply, and takes a rule that is not in it for lost.
        channels.send(
                dpid,
                factory -> factory.buildFlowStatsRequest()
                        .setMatch(factory.matchWildcardAll())
                        .setTableId(TableId.ALL)
                        .setOutPort(OFPort.ANY)
                        .build());
    }

    @Override
    public void handleMessage(Dpid dpid, OFMessage message) {
        if (message instanceof OFFlowStatsReply) {
            lastHeard.put(dpid.value(), System.currentTimeMillis());
            List<OFFlowStatsEntry> own = ((OFFlowStatsReply) message)
                    .getEntries().stream()
                            .filter(entry -> appOf(entry) == app.id())
                            .collect(Collectors.toList());
            loop.execute(() -> review(dpid, own));
        } else if (message instanceof OFFlowModFailedErrorMsg) {
            rejected(device(dpid), (OFFlowModFailedErrorMsg) message);
        }
    }

    private void rejected(DeviceId device, OFFlowModFailedErrorMsg error) {
        byte[] flowMod = error.getData().getData();
        if (flowMod.length >= COOKIE_AT + Long.BYTES) {
            long cookie = ByteBuffer.wrap(flowMod).getLong(COOKIE_AT);
            boolean full = error.getCode() == OFFlowModFailedCode.TABLE_FULL;
            loop.execute(() -> installer.rejected(device, cookie, full, System.currentTimeMillis()));
        }
    }

    private void review(Dpid dpid, List<OFFlowStatsEntry> entries) {
        DeviceId device = device(dpid);
        List<RuleReport> wanted = new ArrayList<>();
        for (OFFlowStatsEntry entry : entries) {
            long cookie = entry.getCookie().getValue();
            if (installer.wants(device, cookie)) {
                long left = entry.getHardTimeout() - entry.getDurationSec();
                wanted.add(new RuleReport(cookie, entry.getPacketCount().getValue(), left));
            } else {
                // ONOS leaves a rule alone that it is set to tolerate, or that it put back just as the app removed it.
                delete(channels, dpid, entry);
                strays.accept(device);
            }
        }
        reports.accept(device, wanted);
    }

    /** The id that ONOS puts at the top of a cookie. */
    public static short appOf(OFFlowStatsEntry entry) {
        return (short) (entry.getCookie().getValue() >>> APP_SHIFT);
    }

    public static void delete(Channels channels, Dpid dpid, OFFlowStatsEntry stray) {
        channels.send(
                dpid,
                factory -> factory.buildFlowDeleteStrict()
                        .setTableId(stray.getTableId())
                        .setPriority(stray.getPriority())
                        .setMatch(stray.getMatch())
                        .build());
    }

    private static DeviceId device(Dpid dpid) {
        return DeviceId.deviceId(Dpid.uri(dpid));
    }
}
