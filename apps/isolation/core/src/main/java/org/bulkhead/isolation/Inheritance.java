package org.bulkhead.isolation;

import com.google.common.util.concurrent.MoreExecutors;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.path.RuleReader;
import org.onlab.util.Tools;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/** Finds the connections that the last leader left rules for. */
final class Inheritance {
    private static final int THREADS = 16;
    /** Half is spent waiting. A switch whose master has just died is left out: its neighbours have the same paths. */
    private static final int SECONDS = 6;

    private Inheritance() {}

    static Set<Connection> read(Iterable<Device> devices, Function<DeviceId, List<FlowRule>> rules) {
        Set<Connection> found = ConcurrentHashMap.newKeySet();
        ExecutorService readers = Executors.newFixedThreadPool(THREADS, Tools.namedThreads("bulkhead-isolation-%d"));
        devices.forEach(device -> readers.submit(() -> rules.apply(device.id())
                .forEach(rule -> RuleReader.connectionOf(rule).ifPresent(found::add))));
        MoreExecutors.shutdownAndAwaitTermination(readers, SECONDS, TimeUnit.SECONDS);
        return Set.copyOf(found);
    }
}
