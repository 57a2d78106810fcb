package org.bulkhead.isolation.portal.access;

import com.google.common.collect.Lists;
import com.google.common.io.BaseEncoding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.portal.api.GuestInfo;
import org.bulkhead.isolation.portal.api.GuestInfo.State;
import org.bulkhead.isolation.portal.api.LoginMethod;
import org.bulkhead.isolation.portal.api.VoucherRequest;
import org.bulkhead.isolation.portal.user.Login;
import org.bulkhead.isolation.portal.user.LoginStore;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RandomSecret;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;

/** Lets guests in by a voucher or a sponsor's word. They are in one group, and only until their pass ends. */
@RequiredArgsConstructor
public final class Guests {
    private static final int MAX_PASSES = 10_000;
    private static final int MAX_WAITING = 1_000;
    private static final int MAX_WAITING_FOR_ONE = 20;
    private static final int MAX_NAME = 100;
    private static final long ANSWER_WITHIN_MILLIS = 3_600_000;

    private final CachedRecords<GuestPass> passes;
    private final IsolationService isolation;
    private final LoginStore logins;
    private final StandingGrants standing;
    private final Authenticator authenticator;
    private final AccessRequestService access;
    private final AuditLog audit;
    private final LongSupplier clock;
    private volatile String guestGroup = "";
    private volatile String sponsorGroup = "";

    @Getter
    private volatile int maxSeconds;

    public void configure(String group, String sponsors, int seconds) {
        guestGroup = group;
        sponsorGroup = sponsors;
        maxSeconds = seconds;
    }

    public List<GuestInfo> list() {
        return matching(any -> true).map(pass -> pass.info(Optional.empty())).collect(Collectors.toList());
    }

    public synchronized GuestInfo.Vouchers issue(VoucherRequest request, Actor actor) {
        UserInput.named("seconds", Integer.toString(request.seconds)).integer(1, maxSeconds);
        if (passes.size() + request.count > MAX_PASSES) {
            throw ApiException.conflict("count: there would be more than the limit of " + MAX_PASSES + " vouchers");
        }
        long now = clock.getAsLong();
        String note = Notes.read(UserInput.named("note", request.note));
        List<GuestInfo> made = new ArrayList<>();
        while (made.size() < request.count) {
            String code = RandomSecret.readable(3);
            GuestPass pass = newPass("", note, now)
                    .state(State.UNUSED)
                    .hash(Optional.of(hash(code)))
                    .decidedBy(Optional.of(actor.name))
                    .seconds(request.seconds)
                    .devices(request.devices)
                    .until(now + request.validSeconds * 1000L)
                    .build();
            record(pass, "voucher", actor, "made a voucher for " + pass.user());
            made.add(pass.info(Optional.of(code)));
        }
        passes.flush();
        return new GuestInfo.Vouchers(made);
    }

    public synchronized GuestInfo end(String id, Actor actor) {
        GuestPass pass =
                passes.find(id).orElseThrow(() -> ApiException.notFound("id: no guest is " + SafeText.quoted(id)));
        passes.remove(id);
        audit.record(AuditEvent.change("guest-ended", actor, "ended the pass of " + pass.user())
                .with("user", pass.user()));
        access.signOut(pass.user(), any -> true, actor, clock.getAsLong());
        passes.flush();
        return pass.info(Optional.empty());
    }

    public boolean hasVouchers() {
        return matching(pass -> pass.hash.isPresent()).findAny().isPresent();
    }

    public boolean hasSponsors() {
        return !sponsorGroup.isEmpty();
    }

    public boolean isSponsor(PortalUser user) {
        return hasSponsors()
                && PortalUser.isMember(user.name)
                && (sponsorGroup.equals(NetworkService.EVERYONE) || user.isIn(sponsorGroup));
    }

    /** Oldest first. */
    public List<GuestInfo> waitingFor(PortalUser sponsor) {
        return Lists.reverse(waiting(sponsor.name)
                .filter(any -> isSponsor(sponsor))
                .map(pass -> pass.info(Optional.empty()))
                .collect(Collectors.toList()));
    }

    public Optional<GuestInfo> passOf(PortalUser user) {
        return Optional.of(user.name)
                .filter(name -> name.startsWith(PortalUser.GUEST))
                .flatMap(name -> passes.find(name.substring(PortalUser.GUEST.length())))
                .map(pass -> pass.info(Optional.empty()));
    }

    /** Puts the voucher's guest on the device. Its time starts with the first one. */
    public synchronized void redeem(IpAddress peer, String code, UserInput name, long now) {
        String guest = nameOf(name);
        Binding device = authenticator.deviceAt(peer);
        GuestPass pass = authenticator.attempt(
                device,
                peer,
                now,
                () -> matching(each -> each.hash.equals(Optional.of(hash(code))))
                        .findAny()
                        .orElseThrow(() -> ApiException.unauthenticated("That voucher is wrong, or has run out.")));
        long elsewhere = loginsOf(pass).stream()
                .filter(login -> !login.binding.equals(device.id)
                        && isolation.findBinding(login.binding).isPresent())
                .count();
        if (elsewhere >= pass.devices) {
            throw ApiException.forbidden("That voucher is in use on as many devices as it is for.");
        }
        if (pass.state == State.UNUSED) {
            pass = pass.toBuilder()
                    .name(guest)
                    .state(State.ACTIVE)
                    .until(now + pass.seconds * 1000L)
                    .build();
            record(pass, "voucher-used", new Actor(pass.user(), peer.toString()), pass.user() + " used their voucher");
            passes.flush();
        }
        putLogin(pass, device.id, now);
    }

    /** Puts a guest with no rights on the device. The answer does not tell whether there is such a sponsor. */
    public synchronized void ask(IpAddress peer, UserInput name, UserInput sponsorName, UserInput reason, long now) {
        if (!hasSponsors()) {
            throw ApiException.notFound("This portal has no sponsors.");
        }
        Binding device = authenticator.deviceAt(peer);
        String sponsor = PortalUser.canonical(sponsorName.text()).orElseThrow(() -> sponsorName.isNot("a user name"));
        GuestPass pass = newPass(nameOf(name), Notes.read(reason), now)
                .state(State.WAITING)
                .sponsor(Optional.of(sponsor))
                .until(now + ANSWER_WITHIN_MILLIS)
                .build();
        authenticator.countChange(device, now);
        if (logins.on(device.id, now).anyMatch(login -> login.method == LoginMethod.GUEST)) {
            throw ApiException.conflict("This device has a guest's pass already. Reload the page.");
        }
        if (waiting(sponsor).count() >= MAX_WAITING_FOR_ONE
                || matching(each -> each.state == State.WAITING).count() >= MAX_WAITING) {
            throw ApiException.tooMany("Too many guests are waiting. Ask for a voucher.");
        }
        record(
                pass,
                "guest-request",
                new Actor(pass.user(), peer.toString()),
                pass.user() + " asks " + sponsor + " for access");
        putLogin(pass, device.id, now);
    }

    public synchronized void decide(SignedInUser caller, String id, boolean approve, UserInput seconds, long now) {
        GuestPass pass = waiting(caller.user.name)
                .filter(each -> each.id.equals(id) && isSponsor(caller.user))
                .findAny()
                .orElseThrow(() -> ApiException.notFound("That guest is not waiting for you."));
        GuestPass decided = pass.toBuilder()
                .state(approve ? State.ACTIVE : State.DECLINED)
                .decidedBy(Optional.of(caller.user.name))
                .until(approve ? now + seconds.integer(1, maxSeconds) * 1000L : pass.until)
                .build();
        String verb = approve ? "approved" : "declined";
        record(decided, "guest-" + verb, caller.actor(), verb + " the request of " + pass.user());
        passes.flush();
        Map<Login, Actor> due = new HashMap<>();
        loginsOf(pass).forEach(login -> due.put(putLogin(decided, login.binding, now), caller.actor()));
        standing.supply(due, now);
    }

    /** Forgets the passes that have run out, and the requests whose guests have signed out. */
    public synchronized void prune(long now) {
        passes.all()
                .filter(pass -> now >= pass.until
                        || pass.hash.isEmpty() && loginsOf(pass).isEmpty())
                .forEach(pass -> passes.remove(pass.id));
    }

    private Login putLogin(GuestPass pass, String binding, long now) {
        Login login = Login.builder()
                .id(pass.user() + "/" + binding)
                .method(LoginMethod.GUEST)
                .user(pass.user())
                .displayName(pass.name)
                .binding(binding)
                .groups(pass.state == State.ACTIVE ? List.of(guestGroup) : List.of())
                .since(now)
                .until(pass.until)
                .build();
        logins.put(login);
        logins.flush();
        return login;
    }

    private List<Login> loginsOf(GuestPass pass) {
        return logins.matching(login -> login.user.equals(pass.user()));
    }

    private Stream<GuestPass> waiting(String sponsor) {
        return matching(pass -> pass.state == State.WAITING && pass.sponsor.equals(Optional.of(sponsor)));
    }

    /** Those that have not run out, newest first. */
    private Stream<GuestPass> matching(Predicate<GuestPass> which) {
        long now = clock.getAsLong();
        return passes.all()
                .filter(pass -> now < pass.until)
                .filter(which)
                .sorted(Comparator.comparingLong(pass -> -pass.created));
    }

    private void record(GuestPass pass, String type, Actor actor, String message) {
        passes.put(pass.id, pass);
        audit.record(AuditEvent.change(type, actor, message)
                .with("user", pass.user())
                .with("name", pass.name)
                .with("reason", pass.note)
                .with("until", Json.time(pass.until)));
    }

    private static GuestPass.GuestPassBuilder newPass(String name, String note, long now) {
        return GuestPass.builder()
                .id(BaseEncoding.base16().lowerCase().encode(RandomSecret.bytes(6)))
                .name(name)
                .note(note)
                .created(now);
    }

    private static String nameOf(UserInput input) {
        String name = Notes.read(input);
        if (name.isEmpty() || name.length() > MAX_NAME) {
            throw input.invalid("needs 1 to " + MAX_NAME + " characters");
        }
        return name;
    }

    /** Case, dashes and spaces do not matter. */
    private static String hash(String code) {
        return RandomSecret.hash(code.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", ""));
    }
}
