package org.bulkhead.runtime.cluster;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

/** A stored map of strings that is changed only by comparing and swapping. Null stands for no value. */
interface AtomicStringMap {
    Map<String, String> readAll();

    CompletableFuture<String> read(String key);

    /** False if the key did not have the value {@code from}, which differs from {@code to}. */
    CompletableFuture<Boolean> swap(String key, String from, String to);

    /** Tells of each key's new values, whoever wrote them, until the result is run. */
    Runnable watch(BiConsumer<String, String> listener);
}
