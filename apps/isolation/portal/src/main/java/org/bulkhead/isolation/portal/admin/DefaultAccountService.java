package org.bulkhead.isolation.portal.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.access.AccessRequestService;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.user.Account;
import org.bulkhead.isolation.portal.user.AccountCsv;
import org.bulkhead.isolation.portal.user.AccountEdit;
import org.bulkhead.isolation.portal.user.LocalDirectory;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.northbound.api.ListQuery;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.SafeText;

/** Changes local accounts. A change returns when the access that no longer follows from it has ended. */
@RequiredArgsConstructor
public final class DefaultAccountService {
    private final LocalDirectory accounts;
    private final AccessRequestService access;
    private final AuditLog audit;
    private final LongSupplier clock;

    public ObjectNode list(Map<String, String> query) {
        return new ListQuery(query, List.of("name", "groups", "disabled"))
                .page("accounts", accounts.all().map(Account::toJson));
    }

    public Stream<String> names() {
        return accounts.all().map(account -> account.user.name);
    }

    public ObjectNode get(String name) {
        return accounts.get(name).toJson();
    }

    public synchronized ObjectNode create(JsonNode json, Actor actor) {
        AccountEdit edit = AccountEdit.read(json);
        if (accounts.has(edit.name)) {
            throw Problem.conflict("name: there is already an account " + SafeText.quoted(edit.name));
        }
        apply(plan(edit), any -> true, actor);
        return get(edit.name);
    }

    public synchronized ObjectNode update(String name, JsonNode json, Actor actor) {
        String existing = accounts.get(name).user.name;
        AccountEdit edit = AccountEdit.read(
                json.isObject() && !json.has("name") ? ((ObjectNode) json).put("name", existing) : json);
        if (!edit.name.equals(existing)) {
            throw Problem.invalid("name", "an account cannot be renamed");
        }
        apply(plan(edit), any -> true, actor);
        return get(existing);
    }

    /** A user's own change, which leaves them signed in on the device that they made it from. */
    public synchronized void changePassword(SignedInUser caller, String password) {
        if (accounts.find(caller.user.name).isEmpty()) {
            throw Problem.forbidden("Your password is kept by your organisation's directory. Change it there.");
        }
        AccountEdit edit =
                AccountEdit.read(Json.object().put("name", caller.user.name).put("password", password));
        apply(plan(edit), binding -> !binding.equals(caller.session.binding), caller.actor());
    }

    public synchronized ObjectNode delete(String name, Actor actor) {
        Account account = accounts.get(name);
        accounts.remove(account.user.name);
        audit.record(AuditEvent.change("account-deleted", actor, "deleted the account " + account.user.name));
        access.signOut(account.user.name, any -> true, actor, clock.getAsLong());
        accounts.flush();
        return account.toJson();
    }

    /** Adds and updates accounts, all or none. The options are {@code dryRun} and {@code charset}. */
    public ObjectNode importCsv(InputStream file, Input options, Actor actor) {
        options.withFields("dryRun", "charset");
        boolean dryRun = options.field("dryRun").optional(Input::bool).orElse(false);
        AccountCsv csv = AccountCsv.read(bytes(file), options.field("charset").optional(DefaultAccountService::charset));
        // Outside the lock, so that an account can be disabled during a long import.
        Map<String, String> hashes = accounts.hash(csv.edits);
        List<LocalDirectory.Change> changes;
        synchronized (this) {
            changes = accounts.plan(csv.edits, hashes);
            if (!dryRun) {
                apply(changes, any -> true, actor);
            }
        }
        ObjectNode report = Json.object().put("dryRun", dryRun).put("charset", csv.charset.name());
        report.set("ignoredColumns", Json.strings(csv.ignoredColumns));
        return report.set(
                "accounts", Json.array(changes, change -> change.after.toJson().put("change", kind(change))));
    }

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
        changes.forEach(change -> audit.record(AuditEvent.change(
                        "account-" + kind(change), actor, kind(change) + " the account " + change.after.user.name)
                .with("groups", String.join(",", change.after.user.groups))
                .with("disabled", change.after.disabled)
                .with("newPassword", change.setsPassword())));
        Set<String> active = access.activeUsers();
        for (LocalDirectory.Change change : changes) {
            // A new account counts too: it takes its name over from a user of the directory.
            if ((change.setsPassword() || change.after.disabled) && active.contains(change.after.user.name)) {
                access.signOut(change.after.user.name, signsOut, actor, clock.getAsLong());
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
                throw Problem.tooLarge("file: larger than the limit of " + AccountCsv.MAX_BYTES + " bytes");
            }
            return bytes;
        } catch (IOException e) {
            throw Problem.invalid("file", "cannot be read: " + e.getMessage());
        }
    }

    private static Charset charset(Input input) {
        try {
            return Charset.forName(input.text());
        } catch (IllegalArgumentException e) {
            throw input.isNot("a charset such as windows-1251");
        }
    }
}
