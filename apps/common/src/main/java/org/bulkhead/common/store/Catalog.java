package org.bulkhead.common.store;

/** What is special about some shelves. It is not left to their apps, since a backup also covers inactive ones. */
public final class Catalog {
    private static final String PORTAL_SETTINGS = "bulkhead-portal-settings";
    private static final String DOSGUARD_SETTINGS = "bulkhead-dosguard-settings";

    private Catalog() {}

    public static boolean hasSecrets(String shelf) {
        return shelf.equals(PORTAL_SETTINGS) || shelf.equals(DOSGUARD_SETTINGS);
    }

    /** Whether the entry can hold a password, a token or a private key. */
    public static boolean isSecret(String shelf, String key) {
        return shelf.equals(PORTAL_SETTINGS) || shelf.equals(DOSGUARD_SETTINGS) && key.equals("webhook");
    }

    /** Whether each node of a cluster writes what it sees there, so that no leader knows the whole. */
    public static boolean isWrittenByEveryNode(String shelf) {
        return shelf.startsWith("bulkhead-dosguard-") && !shelf.equals(DOSGUARD_SETTINGS);
    }
}
