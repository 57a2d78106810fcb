package org.bulkhead.fwoffload.tracking;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.bulkhead.fwoffload.api.Veto;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.runtime.api.ApiException;

/**
 * The connections that must stay on their firewall. A veto is kept apart from the connection's record, because it may
 * come before the firewall's report, and must outlast a restart.
 */
public final class VetoTable {
    static final int MAX_VETOES = 10_000;
    /** A veto lasts while its connection is open, and this long after. */
    static final long LINGER_MILLIS = 600_000;

    private final Map<FiveTuple, Veto> vetoes = new LinkedHashMap<>();
    private final Map<FiveTuple, Long> lastNeeded = new HashMap<>();
    private final BiConsumer<String, Veto> store;

    /** The store is given each change by key, with null for a removal. */
    public VetoTable(Collection<Veto> stored, BiConsumer<String, Veto> store, long now) {
        this.store = store;
        stored.forEach(veto -> vetoes.put(veto.toTuple(), veto));
        vetoes.keySet().forEach(connection -> lastNeeded.put(connection, now));
    }

    Veto add(FiveTuple connection, String by, String reason, long now) {
        if (vetoes.size() >= MAX_VETOES && !vetoes.containsKey(connection)) {
            throw ApiException.tooMany("there are " + MAX_VETOES + " vetoes already, which is the limit");
        }
        Veto veto = new Veto(connection, by, reason, now);
        vetoes.put(connection, veto);
        lastNeeded.put(connection, now);
        store.accept(connection.toString(), veto);
        return veto;
    }

    boolean covers(FiveTuple connection) {
        return vetoes.containsKey(connection) || vetoes.containsKey(connection.reverse());
    }

    void expire(Predicate<FiveTuple> isOpen, long now) {
        for (FiveTuple connection : List.copyOf(vetoes.keySet())) {
            if (isOpen.test(connection)) {
                lastNeeded.put(connection, now);
            } else if (now - lastNeeded.get(connection) > LINGER_MILLIS) {
                vetoes.remove(connection);
                lastNeeded.remove(connection);
                store.accept(connection.toString(), null);
            }
        }
    }

    public List<Veto> list() {
        return List.copyOf(vetoes.values());
    }
}
