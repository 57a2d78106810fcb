package org.bulkhead.fwoffload.table;

/** The space for bypasses. A route is not known before the decision, so the fullest switch stands for all. */
public interface TableSpace {
    /** How many bypasses that switch may hold. */
    int capacity();

    /** How many more it may take. */
    int free();
}
