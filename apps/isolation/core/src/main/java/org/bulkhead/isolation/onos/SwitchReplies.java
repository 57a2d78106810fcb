package org.bulkhead.isolation.onos;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.onosproject.net.DeviceId;

/** Asks several switches at once. */
final class SwitchReplies {
    private SwitchReplies() {}

    /** Returns the replies that come in time. */
    static <T> Map<DeviceId, T> collect(
            Iterable<DeviceId> devices, Function<DeviceId, CompletableFuture<T>> request, int seconds) {
        Map<DeviceId, CompletableFuture<T>> replies = Maps.toMap(
                devices,
                device -> request.apply(device)
                        .orTimeout(seconds, TimeUnit.SECONDS)
                        .exceptionally(late -> null));
        return ImmutableMap.copyOf(
                Maps.filterValues(Maps.transformValues(replies, CompletableFuture::join), Objects::nonNull));
    }
}
