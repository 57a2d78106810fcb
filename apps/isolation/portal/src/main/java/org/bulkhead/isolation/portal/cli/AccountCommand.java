package org.bulkhead.isolation.portal.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import java.util.function.Function;
import org.apache.karaf.shell.api.action.Option;
import org.bulkhead.isolation.portal.api.AccountInfo;
import org.bulkhead.isolation.portal.api.AccountRequest;
import org.bulkhead.isolation.portal.user.Passwords;
import org.bulkhead.runtime.api.Json;

/** The options that describe an account. */
public abstract class AccountCommand extends PortalCommand {
    @Option(name = "--display-name", description = "What the user is called")
    private String displayName;

    @Option(name = "-g", aliases = "--groups", description = "All of the user's groups, with commas between them")
    private String groups;

    @Option(name = "--password-file", description = "A file on the controller whose first line is the password")
    private String passwordFile;

    /** Generates a password if one is needed and no file gives it, and then prints it this once. */
    void save(AccountRequest request, boolean needsPassword, Function<AccountRequest, AccountInfo> change) {
        request.displayName = displayName;
        if (groups != null) {
            request.groups = Splitter.on(',').omitEmptyStrings().trimResults().splitToList(groups);
        }
        if (passwordFile != null) {
            request.password = text(passwordFile).lines().findFirst().orElse("");
        } else if (needsPassword) {
            request.password = Passwords.generate();
        }
        ObjectNode account = (ObjectNode) Json.tree(change.apply(request));
        printFields(passwordFile == null && needsPassword ? account.put("password", request.password) : account);
    }
}
