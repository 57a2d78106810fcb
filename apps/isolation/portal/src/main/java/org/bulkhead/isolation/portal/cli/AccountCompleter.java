package org.bulkhead.isolation.portal.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ChoicesCompleter;

/** Completes the name of a local account. */
@Service
public final class AccountCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return PortalCommand.portal().accounts().list().map(account -> account.name);
    }
}
