package org.bulkhead.botdetect.detect;

import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.FlowRecord.Outcome;
import org.bulkhead.net.api.HeaderConstants;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** What the detectors ask of a flow. */
final class Flows {
    static final long SECOND = 1_000_000;

    /** Three tries and their refusals are six packets. */
    private static final int LEAST_CONVERSATION = 7;

    private static final List<IpPrefix> PRIVATE = Stream.of(
                    "10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")
            .map(IpPrefix::valueOf)
            .collect(Collectors.toList());
    private static final List<IpPrefix> UNROUTED = Stream.of(
                    "0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/3", "::/127", "fe80::/10", "ff00::/8")
            .map(IpPrefix::valueOf)
            .collect(Collectors.toList());

    private Flows() {}

    static boolean isTcp(FlowRecord flow) {
        return flow.protocol == HeaderConstants.TCP;
    }

    /** Where a log does not say, a flow's packets tell. */
    static boolean isAnswered(FlowRecord flow) {
        return flow.outcome == Outcome.ANSWERED
                || flow.outcome == Outcome.UNKNOWN && flow.packets >= (isTcp(flow) ? LEAST_CONVERSATION : 2);
    }

    static boolean hasFailed(FlowRecord flow) {
        return flow.outcome == Outcome.FAILED
                || flow.outcome == Outcome.UNKNOWN && flow.packets > 0 && !isAnswered(flow);
    }

    /** Only a host that gets the server's packets can take a connection this far. */
    static boolean isConfirmed(FlowRecord flow) {
        return isTcp(flow) && isAnswered(flow) && flow.packets >= LEAST_CONVERSATION;
    }

    static boolean isPrivate(IpAddress address) {
        return PRIVATE.stream().anyMatch(prefix -> prefix.contains(address));
    }

    static boolean isRouted(IpAddress address) {
        return UNROUTED.stream().noneMatch(prefix -> prefix.contains(address));
    }

    static String service(FlowRecord flow) {
        return (isTcp(flow) ? "TCP" : "UDP") + " port " + flow.destinationPort;
    }

    /** Keeps the entries that were used last, so that a flood of distinct flows cannot use up the heap. */
    static <K, V> Map<K, V> recent(int limit) {
        return CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumSize(limit)
                .<K, V>build()
                .asMap();
    }

    /** The same for values that grow. Each is weighed when it is put. */
    static <K, V> Map<K, V> recent(int limit, ToIntFunction<V> weight) {
        return CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(limit)
                .weigher((K key, V value) -> weight.applyAsInt(value))
                .build()
                .asMap();
    }
}
