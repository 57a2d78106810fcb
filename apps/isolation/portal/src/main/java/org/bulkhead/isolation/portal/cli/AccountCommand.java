package org.bulkhead.isolation.portal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import java.util.function.Function;
import org.apache.karaf.shell.api.action.Option;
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

    /** Makes a password up if one is wanted and no file gives it, and then prints it this once. */
    void save(ObjectNode edit, boolean wantsPassword, Function<JsonNode, ObjectNode> change) {
        edit.put("displayName", displayName);
        if (groups != null) {
            edit.set(
                    "groups",
                    Json.strings(
                            Splitter.on(',').omitEmptyStrings().trimResults().split(groups)));
        }
        if (passwordFile != null) {
            printFields(change.apply(
                    edit.put("password", text(passwordFile).lines().findFirst().orElse(""))));
        } else if (wantsPassword) {
            String password = Passwords.generate();
            printFields(change.apply(edit.put("password", password)).put("password", password));
        } else {
            printFields(change.apply(edit));
        }
    }
}
