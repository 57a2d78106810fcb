package org.bulkhead.ops.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyDirectory;
import org.bulkhead.runtime.api.SecretCipher;
import org.bulkhead.runtime.api.StoreRegistry;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestorePlanTest {
    private static final long NOW = 1_000;
    private static final String GRANTS = "bulkhead-isolation-grants";
    private static final String QUARANTINES = "bulkhead-isolation-quarantines";
    private static final String ACCOUNTS = "bulkhead-portal-accounts";
    private static final String SETTINGS = "bulkhead-portal-settings";

    private final Map<String, Map<String, String>> backup = new HashMap<>();
    private final Map<String, Map<String, String>> present = new HashMap<>();

    @TempDir
    Path folder;

    @BeforeEach
    void shareAnOrigin() {
        entry(StoreRegistry.ORIGINS, "one", "true", "true");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "isolation-grants | {'expires':2000} | | was revoked",
                "isolation-grants | {'expires':3000} | {'expires':2000} | was shortened",
                "isolation-bindings | {} | | was unbound",
                "isolation-bindings | | {} | was bound",
                "isolation-quarantines | | {} | was quarantined",
                "isolation-quarantines | {} | | was released",
                "portal-accounts | {} | | was removed",
                "portal-accounts | {'disabled':false} | {'disabled':true} | was disabled",
                "portal-accounts | | {'disabled':true} | was disabled",
                "portal-accounts | {'hash':'a'} | {'hash':'b'} | new password",
                "portal-accounts | {'groups':['a','b']} | {'groups':['a']} | out of a group",
                "portal-sessions | {} | | has ended",
                "portal-requests | {'state':'pending'} | {'state':'declined'} | was closed",
                "qosprobe-agents | {} | | was removed",
                "fwoffload-agents | {'sha256':'a'} | {'sha256':'b'} | new token",
                "fwoffload-vetoes | | {} | was vetoed",
            })
    void aLaterDecisionIsShownAndStaysUnlessItIsAskedFor(String name, String then, String now, String change) {
        String store = "bulkhead-" + name;
        entry(store, "x", then, now);

        assertThat(plan().stores.get(store)).isEqualTo(present.get(store));
        assertThat(Json.tree(plan().result).get("since"))
                .singleElement()
                .asString()
                .contains(change, "\"undone\":false");
        RestorePlan asked = plan("bringBack", name.split("-")[1]);
        assertThat(asked.stores.get(store)).isEqualTo(backup.get(store));
        assertThat(Json.tree(asked.result).get("broughtBack")).hasSize(1);
    }

    @Test
    void whatGaveAccessSinceIsUndoneAndAnExpiredGrantIsNoNews() {
        entry(GRANTS, "later", null, "{'expires':2000}");
        entry(GRANTS, "extended", "{'expires':2000}", "{'expires':3000}");
        entry(GRANTS, "expired", "{'expires':1000}", null);
        entry(ACCOUNTS, "later", null, "{'disabled':false}");
        entry(ACCOUNTS, "promoted", "{'groups':['a']}", "{'groups':['a','b']}");

        assertThat(plan().stores).isEqualTo(backup);
        assertThat(Json.tree(plan().result).get("since")).isEmpty();
    }

    @Test
    void theKeyOfARevokedGrantStaysUsed() {
        entry("bulkhead-isolation-idempotency-keys", "grant", "{'ended':0}", "{'ended':500}");

        assertThat(Json.tree(plan().result).get("untouched"))
                .singleElement()
                .asString()
                .contains("idempotency-keys");
    }

    @Test
    void askingForOneKindBringsBackNoOther() {
        entry(GRANTS, "revoked", "{'expires':2000}", null);
        entry(ACCOUNTS, "removed", "{}", null);

        RestorePlan plan = plan("bringBack", "accounts");

        assertThat(plan.stores.get(GRANTS)).isEmpty();
        assertThat(plan.stores.get(ACCOUNTS)).hasSize(1);
        assertThatThrownBy(() -> plan("bringBack", "acounts")).hasMessageStartingWith("bringBack: ");
    }

    @Test
    void aFreshMachineGetsEverythingAndFromThenOnKnowsTheBackup() {
        present.put(StoreRegistry.ORIGINS, Map.of("fresh", StoreRegistry.ORIGIN_ENTRY));
        entry(GRANTS, "grant", "{'expires':2000}", null);
        entry(ACCOUNTS, "alice", "{}", null);
        entry(QUARANTINES, "made here", null, "{}");

        RestorePlan plan = plan();

        assertThat(plan.stores.get(GRANTS)).hasSize(1);
        assertThat(plan.stores.get(ACCOUNTS)).hasSize(1);
        assertThat(plan.stores.get(QUARANTINES)).hasSize(1);
        assertThat(plan.stores.get(StoreRegistry.ORIGINS)).containsOnlyKeys("one", "fresh");
    }

    @Test
    void aBackupOfTheFirstReleaseBelongsToAnUpgradedControllerAndItsSecretsGetEncrypted() {
        backup.remove(StoreRegistry.ORIGINS);
        present.put(StoreRegistry.ORIGINS, Map.of(StoreRegistry.UNNAMED_ORIGIN, StoreRegistry.ORIGIN_ENTRY));
        entry(ACCOUNTS, "removed", "{}", null);
        entry(SETTINGS, "directory", "'hunter2'", null);

        RestorePlan plan = plan();

        plan.requireKeys();
        assertThat(plan.stores.get(ACCOUNTS)).isEmpty();
        String stored = plan.stores.get(SETTINGS).get("directory");
        assertThat(stored).doesNotContain("hunter2");
        assertThat(secrets("here").decrypt(SETTINGS, "directory", stored)).contains("hunter2");
    }

    @Test
    void withoutItsKeyABackupIsRefusedOrRestoredWithoutSecrets() {
        Map<String, String> theirs = Map.of("directory", "1", "webhook", "2", "certificate", "3");
        backup.put(SETTINGS, secrets("there").encrypt(SETTINGS, theirs));
        present.put(SETTINGS, secrets("here").encrypt(SETTINGS, Map.of("directory", "4")));
        present.get(SETTINGS).put("certificate", backup.get(SETTINGS).get("certificate"));

        assertThatThrownBy(plan()::requireKeys).hasMessageContaining(".key");
        RestorePlan plan = plan("withoutSecrets", "true");
        plan.requireKeys();

        assertThat(plan.stores.get(SETTINGS))
                .isEqualTo(Map.of("directory", present.get(SETTINGS).get("directory")));
        assertThat(Json.tree(plan.result).get("unreadableSecrets")).hasSize(3);
    }

    private void entry(String store, String key, String then, String now) {
        backup.computeIfAbsent(store, any -> new HashMap<>()).compute(key, (same, old) -> stored(then));
        present.computeIfAbsent(store, any -> new HashMap<>()).compute(key, (same, old) -> stored(now));
    }

    private static String stored(String value) {
        return value == null ? null : "{\"version\":1,\"value\":" + value.replace('\'', '"') + "}";
    }

    private RestorePlan plan(String... option) {
        Map<String, String> fields = option.length == 0 ? Map.of() : Map.of(option[0], option[1]);
        return new RestorePlan(backup, present, new RestoreOptions(UserInput.of(fields)), secrets("here"), NOW);
    }

    private SecretCipher secrets(String machine) {
        return new SecretCipher(new KeyDirectory(folder.resolve(machine)), () -> {});
    }
}
