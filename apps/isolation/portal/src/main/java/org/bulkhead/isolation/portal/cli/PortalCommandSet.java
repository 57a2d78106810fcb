package org.bulkhead.isolation.portal.cli;

import java.util.List;
import org.bulkhead.northbound.api.CommandSet;
import org.osgi.service.component.annotations.Component;

/** What other nodes may relay to the leader. */
@Component(immediate = true)
public final class PortalCommandSet implements CommandSet {
    @Override
    public List<Class<?>> types() {
        return List.of(
                AccountAddCommand.class,
                AccountCompleter.class,
                AccountRemoveCommand.class,
                AccountSetCommand.class,
                AccountsCommand.class,
                AccountsExportCommand.class,
                AccountsImportCommand.class,
                GuestEndCommand.class,
                GuestsCommand.class,
                PortalCertificateCommand.class,
                PortalDirectoryCommand.class,
                PortalSsoCommand.class,
                PortalStatusCommand.class,
                PortalUnlockCommand.class,
                PortalWebhookCommand.class,
                RequestApproveCommand.class,
                RequestCompleter.class,
                RequestDeclineCommand.class,
                RequestsCommand.class,
                SecondFactorResetCommand.class,
                SessionsCommand.class,
                SignOutCommand.class,
                UserCommand.class,
                VoucherAddCommand.class);
    }
}
