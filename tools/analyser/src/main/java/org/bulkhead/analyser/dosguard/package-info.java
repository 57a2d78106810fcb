/** {@code bulkhead dosguard}: plans a threshold, or replays a trace through the detectors. */
package org.bulkhead.analyser.dosguard;
