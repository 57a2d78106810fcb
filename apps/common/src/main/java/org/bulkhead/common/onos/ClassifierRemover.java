package org.bulkhead.common.onos;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.onlab.util.Tools;
import org.onosproject.openflow.controller.OpenFlowListener;
import org.onosproject.openflow.controller.OpenFlowService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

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
public final class ClassifierRemover {
    private static final Logger log = LoggerFactory.getLogger(ClassifierRemover.class);

    @Reference
    OpenFlowService openFlow;

    private final ScheduledExecutorService worker =
            Executors.newSingleThreadScheduledExecutor(Tools.namedThreads("bulkhead-classifiers"));
    private final OpenFlowListener listener = event -> worker.execute(this::removeAll);

    @Activate
    void activate() {
        openFlow.addListener(listener);
        // ONOS adds a new switch's classifiers one by one, and can write back one that was just removed.
        worker.scheduleWithFixedDelay(this::removeAll, 0, 1, TimeUnit.SECONDS);
    }

    @Deactivate
    void deactivate() {
        openFlow.removeListener(listener);
        worker.shutdownNow();
    }

    private void removeAll() {
        try {
            openFlow.getClassifiers().forEach(openFlow::remove);
        } catch (RuntimeException e) {
            log.warn("Could not remove a packet-in classifier; trying again: {}", e.toString());
        }
    }
}
