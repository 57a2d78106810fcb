package org.bulkhead.isolation.portal.user;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.api.AccountImport;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;

/** The local accounts. Callers must make one change at a time. */
public final class LocalDirectory implements UserDirectory {
    public static final int MAX_ACCOUNTS = 100_000;
    /** Hashing is slow on purpose. */
    public static final int MAX_PASSWORDS_AT_ONCE = 1_000;

    /** An account before and after an edit. */
    @RequiredArgsConstructor(access = AccessLevel.PACKAGE)
    public static final class Change {
        public final Optional<Account> before;
        public final Account after;
        /** In the clear, for the operator to pass on. */
        public final Optional<String> oneTimePassword;

        public boolean setsPassword() {
            return before.filter(old -> old.hash.equals(after.hash)).isEmpty();
        }

        public boolean changesAnything() {
            return !before.equals(Optional.of(after));
        }
    }

    private final CachedRecords<Account> records;

    public LocalDirectory(RecordStore store) {
        records = new CachedRecords<>(store, Account.class);
    }

    @Override
    public Optional<PortalUser> authenticate(String name, String password) {
        Optional<Account> account = records.find(name);
        if (account.filter(found -> !found.oneTime).isEmpty()) {
            Passwords.hash(password); // so that the time taken does not tell which names exist
        }
        return account.filter(found -> Passwords.matches(password, found.hash))
                // An operator may have changed the account while the password was being hashed.
                .filter(found -> records.find(name)
                        .filter(now -> now.hash.equals(found.hash))
                        .isPresent())
                .flatMap(found -> find(name));
    }

    @Override
    public Optional<PortalUser> find(String name) {
        return records.find(name).filter(account -> !account.disabled).map(Account::user);
    }

    @Override
    public boolean hasMembers(String group, Optional<String> besides) {
        return records.all()
                .anyMatch(account ->
                        !account.disabled && account.user().isIn(group) && !besides.equals(Optional.of(account.name)));
    }

    public boolean has(String name) {
        return records.find(name).isPresent();
    }

    public boolean hasOneTimePassword(String name) {
        return records.find(name).filter(account -> account.oneTime).isPresent();
    }

    public Account get(String name) {
        return PortalUser.canonical(name)
                .flatMap(records::find)
                .orElseThrow(() -> ApiException.notFound("name: there is no account " + SafeText.quoted(name)));
    }

    public Stream<Account> all() {
        return records.all().sorted(Comparator.comparing(account -> account.name));
    }

    public int size() {
        return records.size();
    }

    /** The hashes of the edits' passwords, by name. This is the slow part of a change, and needs no lock. */
    public Map<String, String> hash(List<AccountEdit> edits, Consumer<AccountImport.Progress> listener) {
        List<AccountEdit> given = withPasswords(edits);
        Map<String, String> hashes = new HashMap<>();
        for (AccountEdit edit : given) {
            listener.accept(new AccountImport.Progress(hashes.size(), given.size()));
            hashes.put(edit.name, hash(edit.name, edit.password.orElseThrow()));
        }
        return hashes;
    }

    /** In place of {@link #hash}, for a dry run. No password matches these, so each counts as new. */
    public Map<String, String> placeholders(List<AccountEdit> edits) {
        return withPasswords(edits).stream().collect(Collectors.toMap(edit -> edit.name, any -> ""));
    }

    public Change withOneTimePassword(AccountEdit edit) {
        Optional<Account> old = records.find(edit.name);
        String password = Passwords.generate();
        return new Change(
                old, edit.applyTo(old, Optional.of(Passwords.hashGenerated(password)), true), Optional.of(password));
    }

    /** What the edits would do. One that cannot be made refuses them all. */
    public List<Change> plan(List<AccountEdit> edits, Map<String, String> hashes) {
        if (records.size() + edits.stream().filter(edit -> !has(edit.name)).count() > MAX_ACCOUNTS) {
            throw ApiException.tooLarge("accounts: more than the limit of " + MAX_ACCOUNTS);
        }
        List<Change> changes = new ArrayList<>();
        for (AccountEdit edit : edits) {
            Optional<Account> old = records.find(edit.name);
            Optional<String> hash = Optional.ofNullable(hashes.get(edit.name));
            changes.add(
                    old.isEmpty() && hash.isEmpty()
                            ? withOneTimePassword(edit)
                            : new Change(old, edit.applyTo(old, hash, false), Optional.empty()));
        }
        return changes;
    }

    public void apply(List<Change> changes) {
        changes.forEach(change -> records.put(change.after.name, change.after));
    }

    public void remove(String name) {
        records.remove(name);
    }

    public void flush() {
        records.flush();
    }

    private static List<AccountEdit> withPasswords(List<AccountEdit> edits) {
        List<AccountEdit> given =
                edits.stream().filter(edit -> edit.password.isPresent()).collect(Collectors.toList());
        if (given.size() > MAX_PASSWORDS_AT_ONCE) {
            throw ApiException.tooLarge(
                    "password: more than the limit of " + MAX_PASSWORDS_AT_ONCE + " at once; split the file");
        }
        return given;
    }

    /** The same password keeps its hash, so importing a file twice signs nobody out. */
    private String hash(String name, String password) {
        return records.find(name)
                .filter(old -> !old.oneTime)
                .map(old -> old.hash)
                .filter(old -> Passwords.matches(password, old))
                .orElseGet(() -> Passwords.hash(password));
    }
}
