package org.bulkhead.isolation.cli;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.web.PolicyChangeView;
import org.bulkhead.isolation.web.PolicyEditor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.UserInput;

@Service
@Command(
        scope = "isolation",
        name = "audit-mode",
        description = "Sets the sources whose traffic is recorded instead of denied")
public final class AuditModeCommand extends PolicyChangeCommand {
    private static final Map<List<String>, List<String>> SHORTHANDS =
            Map.of(List.of("all"), List.of("0.0.0.0/0", "::/0"), List.of("off"), List.of());

    @Argument(
            index = 0,
            name = "sources",
            description = "Prefixes, or \"all\", or \"off\"",
            required = true,
            multiValued = true)
    @Completion(IsolationCompleters.AuditModeCompleter.class)
    private List<String> sources;

    @Override
    protected PolicyChangeView change(PolicyEditor policy) {
        List<String> prefixes = SHORTHANDS.getOrDefault(sources, sources);
        return policy.setAuditMode(
                Lists.transform(prefixes, each -> Addresses.prefix(UserInput.named("sources", each))));
    }
}
