package org.bulkhead.isolation.portal.user;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bulkhead.isolation.portal.api.AccountRequest;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** A checked change to an account, from a request or a row of a file. An empty field stays as it is. */
public final class AccountEdit {
    private static final int MAX_GROUPS = 200;
    private static final int MAX_LABEL = 200;

    public final String name;
    final Optional<String> displayName;
    final Optional<List<String>> groups;
    final Optional<Boolean> disabled;
    final Optional<String> password;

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
    }

    public static AccountEdit of(String name, AccountRequest request) {
        return new AccountEdit(
                PortalUser.localName(UserInput.named("name", name)),
                UserInput.named("displayName", request.displayName).optional(AccountEdit::label),
                Optional.ofNullable(request.groups).map(groups -> groups("groups", groups)),
                Optional.ofNullable(request.disabled),
                Optional.ofNullable(request.password),
                "password");
    }

    static String label(UserInput input) {
        String text = PortalUser.plain(input.text());
        if (text.length() > MAX_LABEL) {
            throw input.invalid("longer than the limit of " + MAX_LABEL + " characters");
        }
        if (!SafeText.printable(text).equals(text)) {
            throw input.isNot("plain text: it has a control character");
        }
        return text;
    }

    /** A name has none of the characters that separate groups in a cell, so that an export reads back the same. */
    static List<String> groups(String place, List<String> names) {
        if (names.size() > MAX_GROUPS) {
            throw ApiException.invalid(place, names.size() + " entries are more than the limit of " + MAX_GROUPS);
        }
        List<String> groups = new ArrayList<>();
        for (String name : names) {
            UserInput input = UserInput.named(place, name);
            if (!label(input).matches("[^,;|]+")) {
                throw input.isNot("one group's name; give several as a list");
            }
            groups.add(label(input));
        }
        return groups;
    }

    Account applyTo(Optional<Account> old, Optional<String> newHash, boolean oneTime) {
        Account base = old.orElse(new Account(name, "", List.of(), false, "", false));
        return new Account(
                name,
                displayName.orElse(base.displayName),
                groups.orElse(base.groups),
                disabled.orElse(base.disabled),
                newHash.orElse(base.hash),
                newHash.isPresent() ? oneTime : base.oneTime);
    }
}
