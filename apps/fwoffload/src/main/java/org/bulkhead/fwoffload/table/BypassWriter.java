package org.bulkhead.fwoffload.table;

/** Carries out what the {@link Offloader} decides, in the order of the calls. It answers later, never from within. */
public interface BypassWriter {
    /** Finds the direct route. The answer is {@link Offloader#planned} or {@link Offloader#failed}. */
    void plan(BypassEntry entry);

    /** The answer is {@link Offloader#installed} or {@link Offloader#failed}. */
    void install(BypassEntry entry);

    /** Takes back an installation, which may still be under way. Its room is free for the next call. */
    void remove(BypassEntry entry, String cause);
}
