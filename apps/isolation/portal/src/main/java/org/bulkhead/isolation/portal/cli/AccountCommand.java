package org.bulkhead.isolation.portal.cli;

import com.google.common.base.Splitter;
import org.apache.karaf.shell.api.action.Option;
import org.bulkhead.isolation.portal.api.AccountRequest;

/** The options that describe an account. */
public abstract class AccountCommand extends PortalCommand {
    @Option(name = "--display-name", description = "What the user is called")
    private String displayName;

    @Option(name = "-g", aliases = "--groups", description = "All of the user's groups, with commas between them")
    private String groups;

    @Option(name = "--password-file", description = "A file on the controller whose first line is the password")
    private String passwordFile;

    AccountRequest request() {
        AccountRequest request = new AccountRequest();
        request.displayName = displayName;
        if (groups != null) {
            request.groups = Splitter.on(',').omitEmptyStrings().trimResults().splitToList(groups);
        }
        if (passwordFile != null) {
            request.password = text(passwordFile).lines().findFirst().orElse("");
        }
        return request;
    }
}
