package org.bulkhead.isolation.context;

import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Grant;
import org.bulkhead.isolation.model.IdempotencyRecord;
import org.bulkhead.isolation.model.Observation;
import org.bulkhead.isolation.model.Quarantine;
import org.bulkhead.isolation.model.RuleHolder;
import org.bulkhead.isolation.model.Trunk;
import org.onlab.packet.IpAddress;

/** Everything but the policy that isolation remembers across a restart. */
public interface Memory {
    Records<Binding> bindings();

    Records<Grant> grants();

    Records<Quarantine> quarantines();

    Records<Observation> observations();

    Records<IdempotencyRecord> idempotencyKeys();

    Records<RuleHolder> ruleHolders();

    Records<Trunk> trunks();

    /** The servers that a relay has answered for. */
    Records<IpAddress> dhcpServers();

    /** The names of the migrations that have been made. */
    Records<String> migrations();
}
