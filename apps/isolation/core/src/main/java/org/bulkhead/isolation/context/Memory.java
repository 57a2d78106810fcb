package org.bulkhead.isolation.context;

import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Grant;
import org.bulkhead.isolation.model.IdempotencyRecord;
import org.bulkhead.isolation.model.Observation;
import org.bulkhead.isolation.model.Quarantine;

/** Everything but the policy that isolation remembers across a restart. */
public interface Memory {
    Records<Binding> bindings();

    Records<Grant> grants();

    Records<Quarantine> quarantines();

    Records<Observation> observations();

    Records<IdempotencyRecord> idempotencyKeys();
}
