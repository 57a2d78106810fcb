package org.bulkhead.isolation.portal.access;

import com.eatthepath.otp.TimeBasedOneTimePasswordGenerator;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.io.BaseEncoding;
import java.security.InvalidKeyException;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import javax.crypto.spec.SecretKeySpec;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.RandomSecret;
import org.bulkhead.runtime.api.RecordStore;

/** The authenticator apps of users who sign in with a password (RFC 6238). */
public final class SecondFactors {
    private static final int SECRET_BYTES = 20;
    private static final TimeBasedOneTimePasswordGenerator CODES = new TimeBasedOneTimePasswordGenerator();

    /** A code has six digits, so whoever has the password must get few guesses. */
    final KeyedRateLimiter attempts = new KeyedRateLimiter(5, 300_000);

    private final CachedRecords<Factor> records;
    private final AuditLog audit;

    /** By session, the secrets that have been shown and not yet confirmed with a code. */
    private final Cache<String, String> offered =
            CacheBuilder.newBuilder().expireAfterWrite(15, TimeUnit.MINUTES).build();

    @RequiredArgsConstructor
    static final class Factor {
        final String secret;
        /** No code of this period or an earlier one works again. */
        final long used;
    }

    public SecondFactors(RecordStore store, AuditLog audit) {
        records = new CachedRecords<>(store, Factor.class);
        this.audit = audit;
    }

    public boolean has(String user) {
        return records.find(user).isPresent();
    }

    /** Returns a new secret in Base32. It becomes the user's with its first code. */
    public String offer(SignedInUser caller) {
        if (has(caller.user.name)) {
            throw ApiException.conflict(
                    "You have an authenticator already. If it is lost, the help desk can remove it.");
        }
        String secret = BaseEncoding.base32().encode(RandomSecret.bytes(SECRET_BYTES));
        offered.put(caller.session.id, secret);
        return secret;
    }

    /** Returns whether the user had one. */
    public synchronized boolean remove(String user, Actor actor) {
        boolean had = has(user);
        if (had) {
            records.remove(user);
            audit.record(AuditEvent.change("second-factor-removed", actor, "removed the authenticator of " + user)
                    .with("user", user));
            records.flush();
        }
        return had;
    }

    synchronized boolean accepts(SignedInUser caller, String code, long now) {
        String user = caller.user.name;
        boolean isNew = !has(user);
        Factor factor = records.find(user)
                .or(() -> Optional.ofNullable(offered.getIfPresent(caller.session.id))
                        .map(secret -> new Factor(secret, 0)))
                .orElseThrow(() -> ApiException.conflict("Set up an authenticator first, under Account."));
        attempts.take(user, now, "Too many wrong codes.");
        long period = now / CODES.getTimeStep().toMillis();
        // A phone's clock may be off, and a person takes time to type.
        OptionalLong match = LongStream.rangeClosed(Math.max(period - 1, factor.used + 1), period + 1)
                .filter(each -> codeOf(factor.secret, each).equals(code.replace(" ", "")))
                .findFirst();
        match.ifPresent(used -> {
            attempts.refund(user);
            offered.invalidate(caller.session.id);
            records.put(user, new Factor(factor.secret, used));
            if (isNew) {
                audit.record(
                        AuditEvent.change("second-factor-added", caller.actor(), user + " set up an authenticator"));
            }
            records.flush();
        });
        return match.isPresent();
    }

    private static String codeOf(String secret, long period) {
        try {
            return CODES.generateOneTimePasswordString(
                    new SecretKeySpec(BaseEncoding.base32().decode(secret), CODES.getAlgorithm()),
                    Instant.EPOCH.plus(CODES.getTimeStep().multipliedBy(period)),
                    Locale.ROOT);
        } catch (InvalidKeyException e) {
            throw new IllegalStateException(e);
        }
    }
}
