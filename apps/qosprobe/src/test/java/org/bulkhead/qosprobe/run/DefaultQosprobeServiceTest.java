package org.bulkhead.qosprobe.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.qosprobe.ProbeFixtures;
import org.bulkhead.qosprobe.api.ProbeEvent;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeRequest;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.plan.ProbeHost;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.RecordStore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.onosproject.event.EventDeliveryService;

class DefaultQosprobeServiceTest {
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    private final BlockingQueue<ProbeEvent> posted = new LinkedBlockingQueue<>();
    private final AuditLog audit = Reflection.newProxy(AuditLog.class, (self, method, arguments) -> null);
    private final EventDeliveryService dispatcher = Reflection.newProxy(
            EventDeliveryService.class,
            (self, method, arguments) -> method.getName().equals("post") && posted.add((ProbeEvent) arguments[0]));
    private boolean opened;

    /** Its ports go down as soon as a run has begun. */
    private final ProbeNetwork network = Reflection.newProxy(ProbeNetwork.class, (self, method, arguments) -> {
        opened |= method.getName().equals("open");
        Object flows = Reflection.newProxy(ProbeNetwork.RunFlows.class, (any, call, values) -> null);
        return Map.of(
                        "isUp",
                        !opened,
                        "isTrunk",
                        false,
                        "make",
                        Optional.of(ProbeFixtures.MAKE),
                        "name",
                        "s1",
                        "channel",
                        "tcp",
                        "app",
                        ProbeFixtures.APP,
                        "open",
                        flows)
                .get(method.getName());
    });

    @AfterEach
    void stop() {
        writer.shutdownNow();
    }

    @Test
    void runsAndProfilesArePublishedInOrder() throws InterruptedException {
        ProbeAgents agents = new ProbeAgents(new AgentTokens("qosprobe", records(), audit, () -> 0), () -> 0);
        register(agents, "a", 1);
        register(agents, "b", 2);
        RunStore store = new RunStore(records(), records(), 0);
        try (RunScheduler scheduler = new RunScheduler(network, agents, store, () -> 0)) {
            QosprobeService service = new DefaultQosprobeService(
                    network, agents, scheduler, store, audit, new EventPublisher<>(dispatcher, ProbeEvent.class));
            service.addListener(event -> {});

            service.start(UserInput.of(ProbeFixtures.body("rule-delay", "")).as(ProbeRequest.class), Actor.SYSTEM);

            assertThat(next(ProbeEvent.Type.RUN_STARTED).run().state).isEqualTo(ProbeRun.State.RUNNING);
            assertThat(next(ProbeEvent.Type.RUN_ENDED).run().finding).isEqualTo(ProbeFinding.SWITCH_LOST);
            assertThat(next(ProbeEvent.Type.PROFILE_UPDATED).profile().fitness).isEqualTo("unknown");
            service.forgetProfile(ProbeFixtures.SWITCH.toString(), Actor.SYSTEM);
            assertThat(next(ProbeEvent.Type.PROFILE_REMOVED).profile().device).isEqualTo(ProbeFixtures.SWITCH);
        }
    }

    private ProbeEvent next(ProbeEvent.Type type) throws InterruptedException {
        ProbeEvent event = posted.poll(30, TimeUnit.SECONDS);
        assertThat(event).extracting(ProbeEvent::type).isEqualTo(type);
        return event;
    }

    private static void register(ProbeAgents agents, String name, int number) {
        ProbeHost host = ProbeFixtures.host(number, ProbeFixtures.SWITCH);
        agents.tokens.add(name, Actor.SYSTEM);
        agents.poll(name, new AgentPoll(host.address, host.mac, Optional.of(host.port), new AgentPoll.TaskReport()));
    }

    private RecordStore records() {
        return ProbeFixtures.store(new ConcurrentHashMap<>(), writer);
    }
}
