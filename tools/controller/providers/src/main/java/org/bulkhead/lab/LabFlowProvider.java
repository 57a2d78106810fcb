package org.bulkhead.lab;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.RemovalNotification;
import com.google.common.primitives.Ints;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.driver.DriverService;
import org.onosproject.net.flow.DefaultTableStatisticsEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleProvider;
import org.onosproject.net.flow.FlowRuleProviderRegistry;
import org.onosproject.net.flow.FlowRuleProviderService;
import org.onosproject.net.flow.IndexTableId;
import org.onosproject.net.flow.TableStatisticsEntry;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchEntry;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchEntry.FlowRuleOperation;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchOperation;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.projectfloodlight.openflow.protocol.OFBarrierReply;
import org.projectfloodlight.openflow.protocol.OFErrorMsg;
import org.projectfloodlight.openflow.protocol.OFFlowRemoved;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFTableStatsEntry;
import org.projectfloodlight.openflow.protocol.OFTableStatsReply;
import org.projectfloodlight.openflow.types.OFGroup;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TableId;

/** Installs rules, confirms each batch with a barrier, and tells the core what the tables hold. */
@Component(
        immediate = true,
        service = {})
@Slf4j
public final class LabFlowProvider extends AbstractProvider
        implements FlowRuleProvider, SwitchEventAdapter, OpenFlowEventListener {
    private static final int BARRIER_TIMEOUT_SECONDS = 10;

    private final Map<Dpid, PollSchedule> schedules = new ConcurrentHashMap<>();
    private final ProviderThread worker = new ProviderThread("flows");

    // Expiry is lazy, as in stock ONOS: a lost barrier is noticed only when the cache is next used.
    private final Cache<Map.Entry<Dpid, Long>, PendingFlowBatch> unconfirmed = CacheBuilder.newBuilder()
            .expireAfterWrite(BARRIER_TIMEOUT_SECONDS, TimeUnit.SECONDS)
            .removalListener(this::expired)
            .build();

    @Reference
    private FlowRuleProviderRegistry registry;

    @Reference
    private OpenFlowController controller;

    @Reference
    private ComponentConfigService config;

    @Reference
    private DriverService drivers;

    private volatile FlowRuleProviderService core;
    private volatile int pollSeconds = PollSchedule.PERIOD_SECONDS;

    public LabFlowProvider() {
        super(OpenFlowIds.providerId());
    }

    @Activate
    void activate(Map<String, Object> settings) {
        config.registerProperties(getClass());
        configure(settings);
        core = registry.register(this);
        controller.addEventListener(this);
        listenTo(controller);
        worker.every(Duration.ofSeconds(1), () -> schedules.forEach(this::pollFlows));
        worker.every(Duration.ofSeconds(PollSchedule.PERIOD_SECONDS), this::pollTables);
    }

    @Modified
    void configure(Map<String, Object> settings) {
        String given = String.valueOf(settings.getOrDefault("flowPollFrequency", PollSchedule.PERIOD_SECONDS));
        Integer seconds = Ints.tryParse(given);
        if (seconds == null || seconds < 1) {
            log.error("flowPollFrequency stays at {}: it must be a whole number of seconds, from 1", pollSeconds);
        } else {
            pollSeconds = seconds;
        }
    }

    @Deactivate
    void deactivate() {
        config.unregisterProperties(getClass(), false);
        worker.close();
        controller.removeListener(this);
        controller.removeEventListener(this);
        registry.unregister(this);
    }

    @Override
    public void switchAdded(Dpid dpid) {
        schedules.put(dpid, new PollSchedule());
    }

    @Override
    public void switchRemoved(Dpid dpid) {
        schedules.remove(dpid);
    }

    @Override
    public void applyFlowRule(FlowRule... rules) {
        sendUnconfirmed(FlowRuleOperation.ADD, rules);
    }

    @Override
    public void removeFlowRule(FlowRule... rules) {
        sendUnconfirmed(FlowRuleOperation.REMOVE, rules);
    }

    @Override
    public void executeBatch(FlowRuleBatchOperation operation) {
        PendingFlowBatch batch = new PendingFlowBatch(operation);
        OpenFlowSwitch sw = controller.getSwitch(OpenFlowIds.dpid(operation.deviceId()));
        if (sw == null) {
            batch.failAll();
            complete(batch);
            return;
        }
        // Unordered, because ONOS promises no order within a batch.
        Set<OFMessage> mods = new HashSet<>();
        DriverExtensions driver = driverOf(operation.deviceId());
        for (FlowRuleBatchEntry entry : operation.getOperations()) {
            try {
                mods.add(FlowModCodec.write(entry.operator(), entry.target(), batch.xid(), sw.factory(), driver));
            } catch (UnsupportedOperationException | IllegalArgumentException e) {
                log.error("Cannot send {}: {}", entry.target(), e.getMessage());
                batch.fail(entry.target());
            }
        }
        List<OFMessage> messages = new ArrayList<>(mods);
        messages.add(sw.factory().buildBarrierRequest().setXid(batch.xid()).build());
        unconfirmed.put(Map.entry(sw.getDpid(), batch.xid()), batch);
        send(sw, messages);
    }

    @Override
    public void handleMessage(Dpid dpid, OFMessage message) {
        DeviceId device = OpenFlowIds.deviceId(dpid);
        DriverExtensions driver = driverOf(device);
        if (message instanceof OFBarrierReply) {
            Optional.ofNullable(unconfirmed.asMap().remove(Map.entry(dpid, message.getXid())))
                    .ifPresent(this::complete);
        } else if (message instanceof OFErrorMsg) {
            Optional.ofNullable(unconfirmed.getIfPresent(Map.entry(dpid, message.getXid())))
                    .ifPresent(batch -> batch.fail((OFErrorMsg) message));
        } else if (message instanceof OFFlowRemoved) {
            core.flowRemoved(FlowModCodec.read(driver, (OFFlowRemoved) message));
        } else if (message instanceof OFFlowStatsReply) {
            // As in stock ONOS, the reply to an app's own request counts as the whole table too.
            schedule(dpid).ifPresent(PollSchedule::replied);
            core.pushFlowMetrics(
                    device,
                    ((OFFlowStatsReply) message)
                            .getEntries().stream()
                                    .map(stats -> FlowModCodec.read(driver, stats))
                                    .collect(Collectors.toList()));
        } else if (message instanceof OFTableStatsReply) {
            core.pushTableStatistics(
                    device,
                    ((OFTableStatsReply) message)
                            .getEntries().stream()
                                    .map(stats -> table(device, stats))
                                    .collect(Collectors.toList()));
        }
    }

    private void sendUnconfirmed(FlowRuleOperation operation, FlowRule... rules) {
        for (FlowRule rule : rules) {
            OpenFlowSwitch sw = controller.getSwitch(OpenFlowIds.dpid(rule.deviceId()));
            if (sw != null) {
                send(sw, List.of(FlowModCodec.write(operation, rule, 0, sw.factory(), driverOf(rule.deviceId()))));
            }
        }
    }

    private void send(OpenFlowSwitch sw, List<OFMessage> messages) {
        sw.sendMsg(messages);
        schedule(sw.getDpid()).ifPresent(schedule -> schedule.sent(messages.size()));
    }

    private DriverExtensions driverOf(DeviceId device) {
        return new DriverExtensions(device, Suppliers.memoize(() -> drivers.createHandler(device))::get);
    }

    private Optional<PollSchedule> schedule(Dpid dpid) {
        return Optional.ofNullable(schedules.get(dpid));
    }

    private void complete(PendingFlowBatch batch) {
        core.batchOperationCompleted(batch.id(), batch.result());
    }

    private void expired(RemovalNotification<Map.Entry<Dpid, Long>, PendingFlowBatch> removal) {
        if (removal.wasEvicted()) {
            removal.getValue().failAll();
            complete(removal.getValue());
        }
    }

    private void pollFlows(Dpid dpid, PollSchedule schedule) {
        OpenFlowSwitch sw = controller.getMasterSwitch(dpid);
        if (sw != null && schedule.tick(pollSeconds)) {
            sw.sendMsg(sw.factory()
                    .buildFlowStatsRequest()
                    .setTableId(TableId.ALL)
                    .setOutPort(OFPort.ANY)
                    .setOutGroup(OFGroup.ANY)
                    .build());
        }
    }

    private void pollTables() {
        controller
                .getMasterSwitches()
                .forEach(sw -> sw.sendMsg(sw.factory().buildTableStatsRequest().build()));
    }

    private static TableStatisticsEntry table(DeviceId device, OFTableStatsEntry stats) {
        return DefaultTableStatisticsEntry.builder()
                .withDeviceId(device)
                .withTableId(IndexTableId.of(stats.getTableId().getValue()))
                .withActiveFlowEntries(stats.getActiveCount())
                .withPacketsLookedUpCount(stats.getLookupCount().getValue())
                .withPacketsMatchedCount(stats.getMatchedCount().getValue())
                .build();
    }
}
