package org.bulkhead.isolation.portal.admin;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.access.AccessRequestService;
import org.bulkhead.isolation.portal.access.FavouriteStore;
import org.bulkhead.isolation.portal.access.SecondFactors;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.api.AccountImport;
import org.bulkhead.isolation.portal.api.AccountInfo;
import org.bulkhead.isolation.portal.api.AccountRequest;
import org.bulkhead.isolation.portal.api.AccountService;
import org.bulkhead.isolation.portal.api.IssuedAccount;
import org.bulkhead.isolation.portal.user.Account;
import org.bulkhead.isolation.portal.user.AccountCsv;
import org.bulkhead.isolation.portal.user.AccountEdit;
import org.bulkhead.isolation.portal.user.LocalDirectory;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.CsvTable;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** Changes local accounts, records each change, and ends the access that no longer follows from them. */
@RequiredArgsConstructor
public final class DefaultAccountService implements AccountService {
    private final LocalDirectory accounts;
    private final AccessRequestService access;
    private final AuditLog audit;
    private final FavouriteStore favourites;
    private final SecondFactors secondFactors;
    private final LongSupplier clock;
    private volatile AccountImport.Progress importing;

    @Override
    public Stream<AccountInfo> list() {
        return accounts.all().map(Account::info);
    }

    @Override
    public AccountInfo get(String name) {
        return accounts.get(name).info();
    }

    @Override
    public synchronized IssuedAccount create(AccountRequest request, Actor actor) {
        AccountEdit edit = AccountEdit.of(request.name, request);
        if (accounts.has(edit.name)) {
            throw ApiException.conflict("name: there is already an account " + SafeText.quoted(edit.name));
        }
        List<LocalDirectory.Change> changes = plan(edit);
        apply(changes, any -> true, actor);
        return issued(changes.get(0));
    }

    @Override
    public synchronized AccountInfo update(String name, AccountRequest request, Actor actor) {
        apply(plan(editOf(name, request)), any -> true, actor);
        return get(name);
    }

    @Override
    public synchronized IssuedAccount resetPassword(String name, AccountRequest request, Actor actor) {
        if (request.password != null) {
            throw ApiException.invalid("password", "a reset makes its own");
        }
        LocalDirectory.Change change = accounts.withOneTimePassword(editOf(name, request));
        apply(List.of(change), any -> true, actor);
        return issued(change);
    }

    /** A user's own change, which leaves them signed in on the device that they made it from. */
    public synchronized void changePassword(SignedInUser caller, String password) {
        if (accounts.find(caller.user.name).isEmpty()) {
            throw ApiException.forbidden("Your password is kept by your organisation's directory. Change it there.");
        }
        AccountRequest request = new AccountRequest();
        request.password = password;
        AccountEdit edit = AccountEdit.of(caller.user.name, request);
        apply(plan(edit), binding -> !binding.equals(caller.session.binding), caller.actor());
    }

    @Override
    public synchronized AccountInfo delete(String name, Actor actor) {
        Account account = accounts.get(name);
        accounts.remove(account.name);
        favourites.forget(account.name);
        secondFactors.remove(account.name, actor);
        audit.record(AuditEvent.change("account-deleted", actor, "deleted the account " + account.name));
        access.signOut(account.name, any -> true, actor, clock.getAsLong());
        accounts.flush();
        return account.info();
    }

    @Override
    public AccountImport importCsv(
            InputStream file, AccountImport.Options options, Consumer<AccountImport.Progress> listener, Actor actor) {
        Charset charset = CsvTable.charset(options.charset);
        AccountCsv csv = AccountCsv.read(bytes(file), charset);
        // Outside the lock, so that an account can be disabled during a long import.
        Map<String, String> hashes = options.dryRun ? accounts.placeholders(csv.edits) : hash(csv.edits, listener);
        synchronized (this) {
            List<LocalDirectory.Change> changes = accounts.plan(csv.edits, hashes);
            if (!options.dryRun) {
                apply(changes, any -> true, actor);
            }
            return new AccountImport(
                    options.dryRun,
                    charset.name(),
                    csv.ignoredColumns,
                    Lists.transform(
                            changes,
                            change -> new AccountImport.ImportedAccount(
                                    options.dryRun
                                            ? new IssuedAccount(change.after.info(), Optional.empty())
                                            : issued(change),
                                    kind(change))));
        }
    }

    @Override
    public Optional<AccountImport.Progress> importProgress() {
        return Optional.ofNullable(importing);
    }

    @Override
    public String exportCsv() {
        return AccountCsv.write(accounts.all());
    }

    private Map<String, String> hash(List<AccountEdit> edits, Consumer<AccountImport.Progress> listener) {
        try {
            return accounts.hash(edits, listener.andThen(progress -> importing = progress));
        } finally {
            importing = null;
        }
    }

    private AccountEdit editOf(String name, AccountRequest request) {
        String existing = accounts.get(name).name;
        AccountEdit edit = AccountEdit.of(Objects.requireNonNullElse(request.name, existing), request);
        if (!edit.name.equals(existing)) {
            throw ApiException.invalid("name", "an account cannot be renamed");
        }
        return edit;
    }

    private List<LocalDirectory.Change> plan(AccountEdit edit) {
        return accounts.plan(List.of(edit), accounts.hash(List.of(edit), progress -> {}));
    }

    private static IssuedAccount issued(LocalDirectory.Change change) {
        return new IssuedAccount(change.after.info(), change.oneTimePassword);
    }

    private void apply(List<LocalDirectory.Change> planned, Predicate<String> signsOut, Actor actor) {
        List<LocalDirectory.Change> changes =
                planned.stream().filter(LocalDirectory.Change::changesAnything).collect(Collectors.toList());
        accounts.apply(changes);
        changes.forEach(change -> audit.record(
                AuditEvent.change("account-" + kind(change), actor, kind(change) + " the account " + change.after.name)
                        .with("groups", String.join(",", change.after.groups))
                        .with("disabled", change.after.disabled)
                        .with("newPassword", change.setsPassword())));
        Set<String> active = access.activeUsers();
        for (LocalDirectory.Change change : changes) {
            if (change.before.isEmpty()) {
                secondFactors.remove(change.after.name, actor);
            }
            // A new account counts too: it takes its name over from a user of the directory.
            if ((change.setsPassword() || change.after.disabled) && active.contains(change.after.name)) {
                access.signOut(change.after.name, signsOut, actor, clock.getAsLong());
            }
        }
        access.review(clock.getAsLong());
        accounts.flush();
    }

    private static String kind(LocalDirectory.Change change) {
        return change.before.isEmpty() ? "created" : change.changesAnything() ? "updated" : "unchanged";
    }

    private static byte[] bytes(InputStream file) {
        try {
            byte[] bytes = file.readNBytes(AccountCsv.MAX_BYTES + 1);
            if (bytes.length > AccountCsv.MAX_BYTES) {
                throw ApiException.tooLarge("file: larger than the limit of " + AccountCsv.MAX_BYTES + " bytes");
            }
            return bytes;
        } catch (IOException e) {
            throw ApiException.invalid("file", "cannot be read: " + e.getMessage());
        }
    }
}
