package org.bulkhead.isolation.portal.admin;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.access.AccessRequestService;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.api.AccountImport;
import org.bulkhead.isolation.portal.api.AccountInfo;
import org.bulkhead.isolation.portal.api.AccountRequest;
import org.bulkhead.isolation.portal.api.AccountService;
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
    private final LongSupplier clock;

    @Override
    public Stream<AccountInfo> list() {
        return accounts.all().map(Account::info);
    }

    @Override
    public AccountInfo get(String name) {
        return accounts.get(name).info();
    }

    @Override
    public synchronized AccountInfo create(AccountRequest request, Actor actor) {
        AccountEdit edit = AccountEdit.of(request.name, request);
        if (accounts.has(edit.name)) {
            throw ApiException.conflict("name: there is already an account " + SafeText.quoted(edit.name));
        }
        apply(plan(edit), any -> true, actor);
        return get(edit.name);
    }

    @Override
    public synchronized AccountInfo update(String name, AccountRequest request, Actor actor) {
        String existing = accounts.get(name).name;
        AccountEdit edit = AccountEdit.of(Objects.requireNonNullElse(request.name, existing), request);
        if (!edit.name.equals(existing)) {
            throw ApiException.invalid("name", "an account cannot be renamed");
        }
        apply(plan(edit), any -> true, actor);
        return get(existing);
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
        audit.record(AuditEvent.change("account-deleted", actor, "deleted the account " + account.name));
        access.signOut(account.name, any -> true, actor, clock.getAsLong());
        accounts.flush();
        return account.info();
    }

    @Override
    public AccountImport importCsv(InputStream file, AccountImport.Options options, Actor actor) {
        Charset charset = CsvTable.charset(options.charset);
        AccountCsv csv = AccountCsv.read(bytes(file), charset);
        // Outside the lock, so that an account can be disabled during a long import.
        Map<String, String> hashes = accounts.hash(csv.edits);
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
                            changes, change -> new AccountImport.ImportedAccount(change.after.info(), kind(change))));
        }
    }

    @Override
    public String exportCsv() {
        return AccountCsv.write(accounts.all());
    }

    private List<LocalDirectory.Change> plan(AccountEdit edit) {
        return accounts.plan(List.of(edit), accounts.hash(List.of(edit)));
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
