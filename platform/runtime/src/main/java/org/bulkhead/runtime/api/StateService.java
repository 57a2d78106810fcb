package org.bulkhead.runtime.api;

import java.util.Map;

/** Bulkhead's stored state as this node reaches it. An app that runs on the leader uses its {@link LeaderTerm}. */
public interface StateService {
    /** Only the leader has them. */
    StoreRegistry stores();

    SecretCipher secrets();

    /** A store for an app that runs on every node. A secret whose key is missing is left out of a reading, with a warning. */
    KeyValueStore shared(String name);

    /** The same for a user that reads it anew each time, and so need not be stopped for a restore. */
    KeyValueStore uncached(String name);

    /** What puts stored state at risk or out of reach, by its subject. */
    Map<String, String> warnings();
}
