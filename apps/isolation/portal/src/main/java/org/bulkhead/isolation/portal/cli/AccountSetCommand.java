package org.bulkhead.isolation.portal.cli;

import java.util.Objects;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.AccountRequest;
import org.bulkhead.isolation.portal.api.AccountService;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.runtime.api.ApiException;

@Service
@Command(scope = "isolation", name = "account-set", description = "Changes a local account")
public final class AccountSetCommand extends AccountCommand {
    @Option(name = "--disable", description = "Sign the user out and end their grants")
    private boolean disable;

    @Option(name = "--enable", description = "Let the user sign in again")
    private boolean enable;

    @Option(name = "--reset-password", description = "Make a one-time password, and print it")
    private boolean resetPassword;

    @Argument(name = "name", required = true, description = "The account")
    @Completion(AccountCompleter.class)
    private String name;

    @Override
    protected void run() {

        if (disable && enable) {
            throw ApiException.invalid("--enable", "it contradicts --disable");
        }
        AccountRequest request = request();
        request.disabled = disable || enable ? disable : null;
        boolean resetsOnly = resetPassword
                && Stream.of(request.displayName, request.groups, request.disabled, request.password)
                        .allMatch(Objects::isNull);
        Actor actor = actingAs(resetsOnly ? Role.HELPDESK : Role.ADMIN);
        AccountService accounts = portal().accounts();
        printFields(
                resetPassword && request.password == null
                        ? accounts.resetPassword(name, request, actor)
                        : accounts.update(name, request, actor));
    }
}
