package org.bulkhead.runtime.api;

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
import org.bulkhead.runtime.crypto.AesGcm;

/**
 * Encrypts the entries that the {@link StoreCatalog} calls secret, as {@code {"encrypted": …, "key": id}}. One that an
 * earlier release stored in the clear is read as it is.
 */
public final class SecretCipher {
    private static final String PREFIX = "{\"encrypted\":";

    private final KeyDirectory keys;
    private final Runnable exchange;
    private final SecureRandom random = new SecureRandom();

    /** The exchange gives this node the keys of the others, and them its own. */
    public SecretCipher(KeyDirectory keys, Runnable exchange) {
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
    public Map<String, String> encrypt(String store, Map<String, String> entries) {
        return new HashMap<>(Maps.transformEntries(entries, (key, value) -> encrypt(store, key, value)));
    }

    /** Returns what is null, no secret or already encrypted as it is. */
    public String encrypt(String store, String key, String value) {
        if (value == null || !StoreCatalog.isSecret(store, key) || value.startsWith(PREFIX)) {
            return value;
        }
        prepare();
        SortedMap<String, byte[]> all = keys.all();
        byte[] nonce = new byte[AesGcm.NONCE_BYTES];
        random.nextBytes(nonce);
        byte[] encrypted = AesGcm.encrypt(all.get(all.firstKey()), nonce, context(store, key), value.getBytes(UTF_8));
        return Json.object()
                .put("encrypted", Base64.getEncoder().encodeToString(encrypted))
                .put("key", all.firstKey())
                .toString();
    }

    /** Throws an {@code ApiException} that names the key's file if that is missing. */
    public String decrypt(String store, String key, String stored) {
        if (!stored.startsWith(PREFIX)) {
            return stored;
        }
        String entry = store + "/" + SafeText.printable(key);
        ApiException damaged = ApiException.conflict("the secret " + entry + " is damaged");
        try {
            JsonNode envelope = Json.parse(stored);
            String id = envelope.path("key").asText();
            if (!id.matches("[0-9a-f]{16}")) {
                throw damaged;
            }
            byte[] secretKey = find(id).orElseThrow(() -> ApiException.conflict("the secret " + entry
                    + " needs the key " + keys.fileOf(id) + "; copy that file from the controller that stored it"));
            byte[] encrypted =
                    Base64.getDecoder().decode(envelope.get("encrypted").asText());
            return new String(
                    AesGcm.decrypt(secretKey, context(store, key), encrypted).orElseThrow(() -> damaged), UTF_8);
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
    private static byte[] context(String store, String key) {
        return (store + "/" + key).getBytes(UTF_8);
    }
}
