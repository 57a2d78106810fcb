package org.bulkhead.northbound.api;

import java.io.IOException;
import java.util.Iterator;

/** The audit log as a backup sees it. */
public interface AuditArchive {
    /** What is on disk of a stream, newest first. */
    Iterator<AuditRecord> written(AuditEvent.Stream stream);

    /** Adds those of the events, newest first, that the log lacks, and returns how many. Nothing is ever removed. */
    long adopt(AuditEvent.Stream stream, Iterator<AuditRecord> events) throws IOException;
}
