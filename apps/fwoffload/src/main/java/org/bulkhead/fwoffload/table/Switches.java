package org.bulkhead.fwoffload.table;

/** Carries out what the {@link Offloader} decides, in the order of the calls. It answers later, never from within. */
public interface Switches {
    /** Finds the direct route. The answer is {@link Offloader#planned} or {@link Offloader#failed}. */
    void plan(Entry entry);

    /** The answer is {@link Offloader#installed} or {@link Offloader#failed}. */
    void install(Entry entry);

    /** Takes back an installation, which may still be under way. Its room is free for the next call. */
    void remove(Entry entry, String cause);
}
