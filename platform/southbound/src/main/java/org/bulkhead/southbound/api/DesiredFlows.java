package org.bulkhead.southbound.api;

import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onosproject.net.flow.FlowRule;

/** One owner's flows, which succeed together or not at all. The owner hands it back to change or withdraw them. */
public final class DesiredFlows {
    final IntFunction<FlowRule> rules;
    private final int count;
    private FlowReconciler.Listener listener;
    private int unconfirmed;

    DesiredFlows(int count, IntFunction<FlowRule> rules, FlowReconciler.Listener listener) {
        this.count = count;
        this.unconfirmed = count;
        this.rules = rules;
        this.listener = listener;
    }

    /** Returns the flows, and detaches the listener. */
    Stream<FlowRule> retire() {
        listener = null;
        return IntStream.range(0, count).mapToObj(rules);
    }

    void confirmOne() {
        if (--unconfirmed == 0 && listener != null) {
            listener.installed();
        }
    }

    void fail(Consumer<FlowReconciler.Listener> tell) {
        FlowReconciler.Listener owner = listener;
        listener = null;
        if (owner != null) {
            tell.accept(owner);
        }
    }
}
