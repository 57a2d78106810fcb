package org.bulkhead.isolation.portal.access;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;

/** A token bucket for each key: it holds a burst, and gains one token in each interval. */
@RequiredArgsConstructor
public final class KeyedRateLimiter {
    private static final int MAX_KEYS = 100_000;

    private final int burst;
    private final long intervalMillis;
    /** When each key's bucket will be full again. */
    private final Cache<String, Long> fullAt =
            CacheBuilder.newBuilder().maximumSize(MAX_KEYS).build();

    /** Takes a token, or refuses with how long to wait for one. */
    public synchronized void take(String key, long now, String message) {
        long next = Math.max(now, fullAt.asMap().getOrDefault(key, now)) + intervalMillis;
        long wait = next - now - burst * intervalMillis;
        if (wait > 0) {
            long seconds = (wait + 999) / 1000;
            throw ApiException.tooMany(
                    message + " Try again in " + seconds + (seconds == 1 ? " second." : " seconds."));
        }
        fullAt.put(key, next);
    }

    public synchronized void refund(String key) {
        fullAt.asMap().computeIfPresent(key, (same, time) -> time - intervalMillis);
    }

    public synchronized void clear() {
        fullAt.invalidateAll();
    }
}
