package org.bulkhead.isolation.pipeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.bulkhead.isolation.api.Station;

/** Flows that are useful only together. */
public final class FlowPlan {
    /** The flows that let packets in. They are installed last, so that no packet meets half a path. */
    public final List<PlannedFlow> ingress = new ArrayList<>();

    public final List<PlannedFlow> rest = new ArrayList<>();
    /** The flows of detours. The others neither wait for them nor fail with them. */
    public final List<PlannedFlow> backup = new ArrayList<>();
    /** Long lists that many plans need. Each is made once for its key, and kept while some plan has that key. */
    public final Map<Object, Supplier<List<PlannedFlow>>> shared = new HashMap<>();

    /** The ids of those that its flows use. */
    public final Set<Integer> selectGroups = new HashSet<>();

    /** Of a stream or a flood. Other plans have one, whose own flows show where it is. */
    public final Set<Station> receivers = new HashSet<>();
}
