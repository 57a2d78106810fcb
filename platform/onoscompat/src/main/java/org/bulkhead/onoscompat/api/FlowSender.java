package org.bulkhead.onoscompat.api;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.onosproject.net.flow.FlowRule;

/** Sends one batch to one switch, and later reports the flows that failed. */
public interface FlowSender {
    void send(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done);
}
