package org.bulkhead.isolation.portal.user;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bulkhead.isolation.portal.store.Verbatim;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.SafeText;

/** What an operator says about an account. What they leave out stays as it is. */
public final class AccountEdit {
    static final int MAX_GROUPS = 200;
    private static final int MAX_LABEL = 200;

    public final String name;
    final Optional<String> displayName;
    final Optional<List<String>> groups;
    final Optional<Boolean> disabled;
    final Optional<String> password;
    /** Where its password is or would be, for a refusal to name. */
    final String passwordPlace;

    AccountEdit(
            String name,
            Optional<String> displayName,
            Optional<List<String>> groups,
            Optional<Boolean> disabled,
            Optional<String> password,
            String passwordPlace) {
        this.name = name;
        this.displayName = displayName;
        this.groups = groups.map(all -> all.stream().distinct().collect(Collectors.toList()));
        this.disabled = disabled;
        this.password = password.map(text -> Passwords.checked(passwordPlace, text));
        this.passwordPlace = passwordPlace;
    }

    public static AccountEdit read(JsonNode json) {
        Input input = Input.of(json).withFields("name", "displayName", "groups", "disabled", "password");
        return new AccountEdit(
                PortalUser.localName(input.field("name")),
                input.field("displayName").optional(AccountEdit::label),
                input.field("groups").optional(list -> list.list(MAX_GROUPS, AccountEdit::group)),
                input.field("disabled").optional(Input::bool),
                Verbatim.optional(json, "password"),
                "password");
    }

    static String label(Input input) {
        String text = PortalUser.plain(input.text());
        if (text.length() > MAX_LABEL) {
            throw input.invalid("longer than the limit of " + MAX_LABEL + " characters");
        }
        if (!SafeText.printable(text).equals(text)) {
            throw input.isNot("plain text: it has a control character");
        }
        return text;
    }

    /** Without the characters that part groups in a spreadsheet's cell, so that an export reads back the same. */
    static String group(Input input) {
        String group = label(input);
        if (!group.matches("[^,;|]+")) {
            throw input.isNot("one group's name; give several as a list");
        }
        return group;
    }

    Account applyTo(Optional<Account> old, Optional<String> newHash) {
        PortalUser user = new PortalUser(
                name,
                displayName
                        .or(() -> old.map(account -> account.user.displayName))
                        .orElse(""),
                groups.or(() -> old.map(account -> account.user.groups)).orElse(List.of()));
        String hash = newHash.or(() -> old.map(account -> account.hash))
                .orElseThrow(() -> Problem.invalid(passwordPlace, "required, as " + name + " is a new account"));
        return new Account(
                user, disabled.or(() -> old.map(account -> account.disabled)).orElse(false), hash);
    }
}
