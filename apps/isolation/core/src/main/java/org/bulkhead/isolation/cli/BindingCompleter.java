package org.bulkhead.isolation.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ChoicesCompleter;

/** Offers the bindings' ids. */
@Service
public final class BindingCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return Isolation.service().bindings().stream().map(binding -> binding.id);
    }
}
