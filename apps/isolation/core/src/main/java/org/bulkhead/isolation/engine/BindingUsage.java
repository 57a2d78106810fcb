package org.bulkhead.isolation.engine;

import java.util.function.ToLongFunction;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.GrantTable;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.identity.SourceGuard;

/** Tells the source guard what depends on a binding. */
@RequiredArgsConstructor
final class BindingUsage implements SourceGuard.Usage {
    private final GrantTable grants;
    private final PolicyEvaluator evaluator;
    private final ConnectionTable table;
    private final ToLongFunction<String> lastTracked;

    @Override
    public boolean isInQuarantine(Binding binding) {
        return evaluator.isInQuarantine(binding);
    }

    @Override
    public boolean isInUse(Binding binding) {
        return !grants.of(binding.id).isEmpty() || table.involves(binding.id) || isInQuarantine(binding);
    }

    @Override
    public boolean wasGrantedSince(Binding binding, long time) {
        return grants.of(binding.id).stream().anyMatch(grant -> grant.created > time);
    }

    @Override
    public long lastUsed(Binding binding) {
        long exact = table.of(binding.id).stream()
                .filter(entry -> entry.client.equals(binding.id))
                .mapToLong(entry -> entry.lastSent)
                .max()
                .orElse(0);
        return Math.max(exact, lastTracked.applyAsLong(binding.id));
    }
}
