package org.bulkhead.isolation.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ChoicesCompleter;

/** Offers the standing rules' names. */
@Service
public final class RuleCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return Isolation.service().policy().rules.stream().map(rule -> rule.name);
    }
}
