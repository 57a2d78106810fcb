package org.bulkhead.onoscompat.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.KeyDirectory;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.SecretCipher;
import org.bulkhead.runtime.api.StoreRegistry;
import org.bulkhead.runtime.storage.EncryptedStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreRegistryTest {
    private static final String GRANTS = "bulkhead-isolation-grants";
    private static final String SETTINGS = "bulkhead-portal-settings";
    private static final String DIRECTORY = "{\"version\":1,\"value\":{\"password\":\"hunter2\"}}";

    private final Map<String, Map<String, String>> disk = new HashMap<>();
    private int writesLeft = Integer.MAX_VALUE;

    @TempDir
    Path folder;

    @Test
    void aRestoreThatStopsAtAnyWriteLeavesAllOrNothing() {
        Map<String, Map<String, String>> before =
                Map.of(GRANTS, Map.of("a", "1", "b/c", "2"), "bulkhead-x", Map.of("head", "-"));
        Map<String, Map<String, String>> after =
                Map.of(GRANTS, Map.of("b/c", "3", "d", ""), "bulkhead-x", Map.of("head", "+", "part", "-"));
        Set<Boolean> outcomes = new HashSet<>();
        for (int crash = 0; crash < 20; crash++) {
            for (int secondCrash = 0; secondCrash < 15; secondCrash++) {
                disk.clear();
                before.forEach((name, entries) -> disk.put(name, new HashMap<>(entries)));
                boot().names();
                boolean confirmed = survives(crash, () -> boot().restore(after, "the rest"));
                survives(secondCrash, () -> boot().names());

                StoreRegistry stores = boot();
                Map<String, Map<String, String>> found =
                        Maps.toMap(before.keySet(), name -> stores.open(name).readAll());
                boolean restored = stores.unfinishedRestore().isPresent();
                assertThat(found).isEqualTo(restored ? after : before);
                assertThat(restored || !confirmed).isTrue();
                stores.finishRestore();
                assertThat(disk.get("org.bulkhead.restore")).isEmpty();
                outcomes.add(restored);
            }
        }
        assertThat(outcomes).hasSize(2);
    }

    @Test
    void noWriteIsConfirmedOnARestoreThatIsThenUndone() {
        StoreRegistry stores = boot();
        stores.confirmAfter(CompletableFuture.failedFuture(new IllegalStateException("undone")));

        assertThatThrownBy(() -> stores.open(GRANTS).write("a", "1")).hasMessageContaining("undone");
        assertThatThrownBy(() -> stores.write(GRANTS, "a", "1")).hasMessageContaining("undone");
        assertThat(disk.get(GRANTS)).isEmpty();
    }

    @Test
    void secretsOfTheFirstReleaseAreEncryptedAndStillOpen() throws IOException {
        disk.put(SETTINGS, new HashMap<>(Map.of("directory", DIRECTORY)));
        Files.createDirectories(folder.resolve("mirrors"));
        Path mirror = folder.resolve("mirrors/settings.jsonl");
        StoreRegistry stores = new StoreRegistry(
                name -> name.equals(SETTINGS) ? new MirroredStore(store(name), mirror) : store(name),
                () -> Set.copyOf(disk.keySet()).stream(),
                secrets("keys"));

        assertThat(stores.read(SETTINGS).toString()).as("as a backup reads it").doesNotContain("hunter2");
        assertThat(mirror).content().contains("hunter2");
        KeyValueStore settings = new EncryptedStore(SETTINGS, stores.open(SETTINGS), secrets("keys"), List::size);
        settings.write("webhook", "hunter3");

        assertThat(settings.readAll()).isEqualTo(Map.of("directory", DIRECTORY, "webhook", "hunter3"));
        assertThat(disk + Files.readString(mirror)).doesNotContain("hunter");
        assertThat(disk.get(StoreRegistry.ORIGINS)).hasSize(2).containsKey(StoreRegistry.UNNAMED_ORIGIN);
    }

    @Test
    void aNewInstallationHasOneOriginOfItsOwn() {
        boot().open(GRANTS).write("a", "1");

        assertThat(boot().read(StoreRegistry.ORIGINS)).hasSize(1).doesNotContainKey(StoreRegistry.UNNAMED_ORIGIN);
    }

    @Test
    void aSecretOpensOnlyWithItsKeyAndInItsPlace() throws IOException {
        String stored = secrets("keys").encrypt(SETTINGS, "directory", DIRECTORY);
        Path key = folder.resolve("keys").toFile().listFiles()[0].toPath();
        SecretCipher elsewhere = secrets("other");
        elsewhere.prepare();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key)))
                .isEqualTo("rw-------");
        assertThatThrownBy(() -> elsewhere.decrypt(SETTINGS, "directory", stored))
                .hasMessageContaining(key.getFileName().toString());
        Files.writeString(folder.resolve("other/empty.key"), "");
        Files.writeString(
                folder.resolve("other/renamed.key"),
                "\ufeff" + Files.readString(key).replace("\n", "\r\n"));
        assertThat(elsewhere.decrypt(SETTINGS, "directory", stored)).isEqualTo(DIRECTORY);
        assertThatThrownBy(() -> elsewhere.decrypt(SETTINGS, "webhook", stored)).hasMessageContaining("damaged");
        for (int end = "{\"encrypted\":".length(); end < stored.length(); end++) {
            String cut = stored.substring(0, end);
            assertThatThrownBy(() -> elsewhere.decrypt(SETTINGS, "directory", cut))
                    .isInstanceOf(ApiException.class);
        }
    }

    @Test
    void aNodeTakesAnothersKeyRatherThanMakeItsOwn() {
        secrets("first").prepare();
        KeyDirectory first = new KeyDirectory(folder.resolve("first"));
        KeyDirectory second = new KeyDirectory(folder.resolve("second"));

        new SecretCipher(second, () -> first.all().values().forEach(second::add)).prepare();

        assertThat(second.all().keySet()).hasSize(1).isEqualTo(first.all().keySet());
    }

    private boolean survives(int writes, Runnable work) {
        writesLeft = writes;
        try {
            work.run();
            return true;
        } catch (CompletionException e) {
            return false;
        } finally {
            writesLeft = Integer.MAX_VALUE;
        }
    }

    private StoreRegistry boot() {
        return new StoreRegistry(this::store, () -> Set.copyOf(disk.keySet()).stream(), secrets("keys"));
    }

    private SecretCipher secrets(String keys) {
        return new SecretCipher(new KeyDirectory(folder.resolve(keys)), () -> {});
    }

    private KeyValueStore store(String name) {
        Map<String, String> entries = disk.computeIfAbsent(name, any -> new HashMap<>());
        return new KeyValueStore() {
            @Override
            public Map<String, String> readAll() {
                return Map.copyOf(entries);
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                return writesLeft-- <= 0
                        ? CompletableFuture.failedFuture(new IllegalStateException("crashed"))
                        : CompletableFuture.completedFuture(entries.compute(key, (same, old) -> value));
            }
        };
    }
}
