package org.bulkhead.isolation.portal.access;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.PolicyChangeResult;
import org.bulkhead.isolation.api.PolicyParticipant;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** Brings users' grants, requests and groups into each change of policy and its dry run. */
@RequiredArgsConstructor
public final class PortalPolicyParticipant implements PolicyParticipant {
    /** Each may take a search of the directory. */
    private static final int MAX_GROUPS = 100;

    private final AccessRequestService access;
    private final UserLookup users;
    private final LongSupplier clock;

    /** Only groups that the change gives to a service are looked up, so that other changes need no directory. */
    @Override
    public List<String> warnings(Policy present, Policy candidate) {
        Map<String, String> serviceByGroup = new LinkedHashMap<>();
        for (NetworkService service : candidate.services) {
            List<String> before = present.service(service.name)
                    .map(PortalPolicyParticipant::groupsOf)
                    .orElse(List.of());
            groupsOf(service).stream()
                    .filter(group -> !group.equals(NetworkService.EVERYONE) && !before.contains(group))
                    .forEach(group -> serviceByGroup.putIfAbsent(group, service.name));
        }
        List<String> warnings = new ArrayList<>();
        try {
            for (String group : Iterables.limit(serviceByGroup.keySet(), MAX_GROUPS)) {
                if (!users.hasMembers(group, Optional.empty())) {
                    warnings.add("service " + serviceByGroup.get(group) + " names the group " + SafeText.quoted(group)
                            + ", which nobody is in");
                }
            }
        } catch (ApiException unavailable) {
            warnings.add("the user directory is not answering, so the groups were not all checked for members");
        }
        if (serviceByGroup.size() > MAX_GROUPS) {
            warnings.add("only the first " + MAX_GROUPS + " new groups were checked for members");
        }
        return warnings;
    }

    @Override
    public PortalImpact impactOf(Policy candidate) {
        return access.impactOf(candidate, clock.getAsLong());
    }

    @Override
    public PolicyChangeResult change(Policy next, Function<PortalImpact, PolicyChangeResult> apply) {
        return access.changePolicy(next, apply, clock.getAsLong());
    }

    private static List<String> groupsOf(NetworkService service) {
        return Stream.concat(service.groups.stream(), service.approvers.stream())
                .collect(Collectors.toList());
    }
}
