package org.bulkhead.isolation.access;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;

/**
 * Lets a caller repeat a request for a grant whose answer it did not get.
 *
 * <p>A grant and its record are stored apart, so a crash can keep one alone. The grant's id comes from the key, so it
 * is found without its record. A record whose grant is neither there nor marked as ended stands for a lost write.
 */
public final class IdempotencyKeys {
    private static final long KEEP_MILLIS = 86_400_000;
    private static final int MAX_KEYS = 1_000_000;
    private static final Pattern KEY = Pattern.compile("[!-~]{1,255}");

    private final Repository<IdempotencyRecord> records;
    private final GrantTable grants;
    private final Map<String, IdempotencyRecord> byGrant = new HashMap<>();

    public IdempotencyKeys(Repository<IdempotencyRecord> records, GrantTable grants) {
        this.records = records;
        this.grants = grants;
        records.load().forEach(record -> byGrant.put(record.grant, record));
    }

    /** The grant that this caller's key has made already, or else the one that {@code make} makes of an id. */
    public Grant once(
            String caller, String key, IpAddress address, String service, int seconds, Function<String, Grant> make) {
        if (!KEY.matcher(key).matches()) {
            throw ApiException.invalid("Idempotency-Key", "must be 1 to 255 ASCII characters, with no spaces");
        }
        String id = Hashing.sha256()
                .hashString(key + " " + caller, StandardCharsets.UTF_8)
                .toString()
                .substring(0, 32);
        String request = service + " for " + address + ", " + seconds + " s";
        IdempotencyRecord known = byGrant.get(id);
        Optional<Grant> made = grants.find(id);
        if (known != null && !known.request.equals(request)
                || made.filter(grant -> !grant.address.equals(address) || !grant.service.equals(service))
                        .isPresent()) {
            throw ApiException.conflict("Idempotency-Key: it was used for another request; take a new key");
        }
        if (made.isEmpty() && known != null && known.ended != 0) {
            throw ApiException.conflict("Idempotency-Key: its grant " + id + " was made, and ended at "
                    + Json.time(known.ended) + "; take a new key to grant again");
        }
        if (known == null && byGrant.size() >= MAX_KEYS) {
            throw ApiException.conflict("Idempotency-Key: the limit of " + MAX_KEYS + " remembered keys is reached");
        }
        Grant grant = made.orElseGet(() -> make.apply(id));
        put(new IdempotencyRecord(id, request, 0));
        return grant;
    }

    /** A late repeat must not undo a revocation. */
    public void ended(Grant grant, long now) {
        IdempotencyRecord known = byGrant.get(grant.id);
        if (known != null) {
            put(new IdempotencyRecord(known.grant, known.request, now));
        }
    }

    public void forgetOld(long now) {
        for (IdempotencyRecord record : List.copyOf(byGrant.values())) {
            if (now - record.ended > KEEP_MILLIS && grants.find(record.grant).isEmpty()) {
                byGrant.remove(record.grant);
                records.delete(record);
            }
        }
    }

    private void put(IdempotencyRecord record) {
        byGrant.put(record.grant, record);
        records.save(record);
    }
}
