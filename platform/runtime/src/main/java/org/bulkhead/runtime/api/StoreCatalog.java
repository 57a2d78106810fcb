package org.bulkhead.runtime.api;

import java.util.Set;

/** What is special about some stores. It is not left to their apps, since a backup also covers inactive ones. */
public final class StoreCatalog {
    private static final String PORTAL_SETTINGS = "bulkhead-portal-settings";
    private static final String DOSGUARD_SETTINGS = "bulkhead-dosguard-settings";
    private static final String ISOLATION_MIGRATIONS = "bulkhead-isolation-migrations";

    private StoreCatalog() {}

    public static boolean hasSecrets(String store) {
        return store.equals(PORTAL_SETTINGS) || store.equals(DOSGUARD_SETTINGS);
    }

    /** Whether the entry can hold a password, a token or a private key. */
    public static boolean isSecret(String store, String key) {
        return store.equals(PORTAL_SETTINGS) || store.equals(DOSGUARD_SETTINGS) && key.equals("webhook");
    }

    /** Whether each node of a cluster writes what it sees there, so that no leader knows the whole. */
    public static boolean isWrittenByEveryNode(String store) {
        return store.startsWith("bulkhead-dosguard-") && !store.equals(DOSGUARD_SETTINGS);
    }

    /** A backup from before a migration needs that migration again, so its record and its results must go. */
    public static Set<String> toEmptyOnRestore(Set<String> storesInBackup) {
        return storesInBackup.contains("bulkhead-isolation-bindings") && !storesInBackup.contains(ISOLATION_MIGRATIONS)
                ? Set.of(ISOLATION_MIGRATIONS, "bulkhead-isolation-rule-holders")
                : Set.of();
    }

    /** With older idempotency keys, a late repeat of its request would make a revoked grant again. */
    public static boolean isNeverRolledBack(String store) {
        return store.equals("bulkhead-isolation-idempotency-keys");
    }
}
