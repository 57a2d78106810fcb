package org.bulkhead.common.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.bulkhead.common.Gcm;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Text;
import org.bulkhead.common.json.Json;

/**
 * Encrypts the entries that the {@link Catalog} calls secret, as {@code {"encrypted": …, "key": id}}. One that an
 * earlier release stored in the clear is read as it is.
 */
public final class StoredSecrets {
    private static final String PREFIX = "{\"encrypted\":";

    private final KeyFolder keys;
    private final Runnable exchange;
    private final SecureRandom random = new SecureRandom();

    /** The exchange gives this node the keys of the others, and them its own. */
    public StoredSecrets(KeyFolder keys, Runnable exchange) {
        this.keys = keys;
        this.exchange = exchange;
    }

    /** Makes the first key, unless this node or another has one. */
    public void prepare() {
        if (keys.all().isEmpty()) {
            exchange.run();
        }
        if (keys.all().isEmpty()) {
            keys.addNew();
            exchange.run();
        }
    }

    /** The entries as they may be stored. */
    public Map<String, String> encrypt(String shelf, Map<String, String> entries) {
        return new HashMap<>(Maps.transformEntries(entries, (key, value) -> encrypt(shelf, key, value)));
    }

    /** Returns what is null, no secret or already encrypted as it is. */
    public String encrypt(String shelf, String key, String value) {
        if (value == null || !Catalog.isSecret(shelf, key) || value.startsWith(PREFIX)) {
            return value;
        }
        prepare();
        SortedMap<String, byte[]> all = keys.all();
        byte[] nonce = new byte[Gcm.NONCE_BYTES];
        random.nextBytes(nonce);
        byte[] encrypted = Gcm.encrypt(all.get(all.firstKey()), nonce, context(shelf, key), value.getBytes(UTF_8));
        return Json.object()
                .put("encrypted", Base64.getEncoder().encodeToString(encrypted))
                .put("key", all.firstKey())
                .toString();
    }

    /** Throws a problem that names the key's file if that is missing. */
    public String decrypt(String shelf, String key, String stored) {
        if (!stored.startsWith(PREFIX)) {
            return stored;
        }
        String entry = shelf + "/" + Text.printable(key);
        Problem damaged = Problem.conflict("the secret " + entry + " is damaged");
        try {
            JsonNode envelope = Json.parse(stored);
            String id = envelope.path("key").asText();
            if (!id.matches("[0-9a-f]{16}")) {
                throw damaged;
            }
            byte[] secretKey = find(id).orElseThrow(() -> Problem.conflict("the secret " + entry + " needs the key "
                    + keys.fileOf(id) + "; copy that file from the controller that stored it"));
            byte[] encrypted =
                    Base64.getDecoder().decode(envelope.get("encrypted").asText());
            return new String(
                    Gcm.decrypt(secretKey, context(shelf, key), encrypted).orElseThrow(() -> damaged), UTF_8);
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw damaged;
        }
    }

    private Optional<byte[]> find(String id) {
        if (!keys.all().containsKey(id)) {
            exchange.run();
        }
        return Optional.ofNullable(keys.all().get(id));
    }

    /** So that one secret cannot be moved to where another is sent out, such as a webhook's. */
    private static byte[] context(String shelf, String key) {
        return (shelf + "/" + key).getBytes(UTF_8);
    }
}
