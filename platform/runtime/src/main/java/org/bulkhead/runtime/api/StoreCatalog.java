package org.bulkhead.runtime.api;

import java.util.Set;

/** What is special about some stores. It is not left to their apps, since a backup also covers inactive ones. */
public final class StoreCatalog {
    private static final Set<String> ALL_SECRET = Set.of(
            "bulkhead-common-settings",
            "bulkhead-dot1x-settings",
            "bulkhead-portal-logins",
            "bulkhead-portal-second-factors",
            "bulkhead-portal-settings",
            "bulkhead-telemetry-settings");
    private static final Set<String> NEVER_ROLLED_BACK = Set.of(
            "bulkhead-dot1x-sessions",
            "bulkhead-isolation-idempotency-keys",
            "bulkhead-portal-guests",
            "bulkhead-portal-logins",
            "bulkhead-portal-second-factors");
    private static final String DOSGUARD_SETTINGS = "bulkhead-dosguard-settings";
    private static final String ISOLATION_MIGRATIONS = "bulkhead-isolation-migrations";

    private StoreCatalog() {}

    public static boolean hasSecrets(String store) {
        return ALL_SECRET.contains(store) || store.equals(DOSGUARD_SETTINGS);
    }

    /** Whether the entry can hold a password, a token or a private key. */
    public static boolean isSecret(String store, String key) {
        return ALL_SECRET.contains(store) || store.equals(DOSGUARD_SETTINGS) && key.equals("webhook");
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

    /** Older entries would let something that is spent be used again: a request, a voucher, a code or a sign-in. */
    public static boolean isNeverRolledBack(String store) {
        return NEVER_ROLLED_BACK.contains(store);
    }
}
