package org.bulkhead.isolation.cli;

import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.json.Operations;
import org.bulkhead.isolation.json.PolicyOperations;
import org.onlab.osgi.DefaultServiceDirectory;

/** How the commands and completers of this package find the running app. */
final class Isolation {
    private Isolation() {}

    static IsolationService service() {
        return DefaultServiceDirectory.getService(IsolationService.class);
    }

    static Operations operations() {
        return new Operations(service());
    }

    static PolicyOperations policy() {
        return new PolicyOperations(service(), null, false);
    }
}
