package org.bulkhead.fwoffload.overlay;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.dedicated.DedicatedFabric;
import org.bulkhead.southbound.api.DesiredFlows;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficTreatment;

/** One pair's offload. The racks have their rules from before the hypervisors tag a frame until after they have stopped. */
@RequiredArgsConstructor
final class TunnelOffload implements FlowReconciler.Listener {
    /** For frames on their way, and for a switch that confirms a rule before it has updated its cache. */
    private static final long GRACE_MILLIS = 500;

    private enum Step {
        RACKS,
        RACKS_READY,
        HYPERVISORS,
        ACTIVE,
        WITHDRAWING,
        WITHDRAWN,
        GONE
    }

    private final DedicatedFabric fabric;
    private final List<FlowRule> onRacks;
    private final List<FlowRule> onHypervisors;
    /** The hypervisors that may still tag. */
    private final Set<DeviceId> tagging = new HashSet<>();

    private Step step = Step.RACKS;
    private DesiredFlows racks;
    private DesiredFlows hypervisors;
    private long notBefore;

    @Getter
    private Optional<String> refusal = Optional.empty();

    TunnelOffload start(long now) {
        notBefore = now + GRACE_MILLIS;
        racks = fabric.reconciler.replace(null, onRacks, this);
        return this;
    }

    Set<DeviceId> racks() {
        return onRacks.stream().map(FlowRule::deviceId).collect(Collectors.toSet());
    }

    boolean hasRulesOf(TunnelOffload other) {
        return actionsOf(this).equals(actionsOf(other));
    }

    boolean isActive() {
        return step == Step.ACTIVE;
    }

    boolean isEnding() {
        return step.compareTo(Step.WITHDRAWING) >= 0;
    }

    boolean isGone() {
        return step == Step.GONE;
    }

    void end() {
        if (!isEnding()) {
            step = Step.WITHDRAWING;
            Optional.ofNullable(hypervisors).ifPresent(fabric.reconciler::withdraw);
        }
    }

    /** A hypervisor that is away keeps its rules, and so holds the racks' for as long as it is in the map. */
    void advance(Set<DeviceId> mapped, long now) {
        if (step == Step.WITHDRAWING) {
            tagging.retainAll(mapped);
            tagging.stream()
                    .filter(fabric::isConnected)
                    .forEach(device -> fabric.reconciler.whenSettled(device, () -> {
                        if (fabric.isConnected(device)) {
                            tagging.remove(device);
                        }
                    }));
            step = tagging.isEmpty() ? Step.WITHDRAWN : step;
            notBefore = now + GRACE_MILLIS;
        } else if (step == Step.RACKS) {
            notBefore = now + GRACE_MILLIS;
        } else if (step == Step.RACKS_READY && now >= notBefore) {
            step = Step.HYPERVISORS;
            onHypervisors.forEach(rule -> tagging.add(rule.deviceId()));
            hypervisors = fabric.reconciler.replace(null, onHypervisors, this);
        } else if (step == Step.WITHDRAWN && now >= notBefore) {
            step = Step.GONE;
            fabric.reconciler.withdraw(racks);
        }
    }

    @Override
    public void installed() {
        if (!isEnding()) {
            step = step == Step.RACKS ? Step.RACKS_READY : Step.ACTIVE;
        }
    }

    @Override
    public void refused(String reason) {
        refusal = Optional.of(reason);
        end();
    }

    private static Map<FlowRule, TrafficTreatment> actionsOf(TunnelOffload offload) {
        return Maps.toMap(Iterables.concat(offload.onRacks, offload.onHypervisors), FlowRule::treatment);
    }
}
