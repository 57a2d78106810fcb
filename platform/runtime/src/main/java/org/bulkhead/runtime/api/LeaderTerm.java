package org.bulkhead.runtime.api;

/** One node's unbroken time as the leader. */
public interface LeaderTerm {
    /** True only while no other node can have taken over. Once false it stays so. Cheap enough for every packet. */
    boolean isCurrent();

    /** A store that confirms a write only if every later leader will read it. Open each once in a term. */
    KeyValueStore store(String name);
}
