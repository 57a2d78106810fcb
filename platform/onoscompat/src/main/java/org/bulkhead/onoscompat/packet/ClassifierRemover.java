package org.bulkhead.onoscompat.packet;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.onoscompat.api.Workaround;
import org.bulkhead.runtime.api.Lifecycle;
import org.onosproject.openflow.controller.OpenFlowListener;
import org.onosproject.openflow.controller.OpenFlowService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Keeps a host from disconnecting its switch.
 *
 * <p>ONOS sorts packet-ins into queues by EtherType. For a frame that it cannot parse, such as the short last fragment
 * of a UDP datagram, that sorting throws and ONOS closes the switch's channel. With no classifiers there is no
 * sorting. The price is that LLDP shares the queue of the other packet-ins.
 */
@Component(
        immediate = true,
        service = {})
@Workaround(
        versions = "2.5.0 to 2.7.0",
        test = "test_isolation_core.py::test_no_frame_disconnects_a_switch_or_stops_isolation")
@Slf4j
public final class ClassifierRemover {

    @Reference
    OpenFlowService openFlow;

    private final Lifecycle running = new Lifecycle();

    @Activate
    void activate() {
        running.start(log, "A malformed frame can disconnect its switch", () -> {
            ScheduledExecutorService worker = running.thread("bulkhead-classifiers");
            OpenFlowListener listener = event -> worker.execute(this::removeAll);
            openFlow.addListener(listener);
            running.own(() -> openFlow.removeListener(listener));
            // ONOS adds a new switch's classifiers one by one, and can write back one that was just removed.
            worker.scheduleWithFixedDelay(this::removeAll, 0, 1, TimeUnit.SECONDS);
        });
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private void removeAll() {
        openFlow.getClassifiers().forEach(openFlow::remove);
    }
}
