package org.bulkhead.isolation.onos;

import com.google.common.util.concurrent.MoreExecutors;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.bulkhead.southbound.api.SwitchService;
import org.onlab.util.Tools;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.flow.FlowRule;

/** Reads the flows that the last leader left. */
final class StoredFlowReader {
    private static final int THREADS = 16;
    /** Half is spent waiting. A switch whose master has just died is left out: its neighbours have the same paths. */
    private static final int SECONDS = 6;

    private StoredFlowReader() {}

    static List<FlowRule> read(SwitchService switches, ApplicationId app) {
        Queue<FlowRule> found = new ConcurrentLinkedQueue<>();
        ExecutorService readers = Executors.newFixedThreadPool(THREADS, Tools.namedThreads("bulkhead-isolation-%d"));
        switches.masters()
                .keySet()
                .forEach(device -> readers.submit(() -> found.addAll(switches.storedFlows(app, device))));
        MoreExecutors.shutdownAndAwaitTermination(readers, SECONDS, TimeUnit.SECONDS);
        return List.copyOf(found);
    }
}
