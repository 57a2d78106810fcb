package org.bulkhead.isolation.engine;

import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.DnsAnswer;
import org.bulkhead.isolation.access.IdempotencyRecord;
import org.bulkhead.isolation.access.RelatedConnection;
import org.bulkhead.isolation.access.StandingRuleDevice;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.FrameObservation;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.isolation.multicast.GroupMember;
import org.bulkhead.isolation.pipeline.FrameClass;
import org.bulkhead.isolation.routing.AcceptedTrunk;
import org.bulkhead.isolation.routing.LinkSetting;
import org.bulkhead.isolation.routing.Split;
import org.onlab.packet.IpAddress;

/** Everything but the policy that isolation keeps across a restart. */
@RequiredArgsConstructor
public final class Repositories {
    public final Repository<Binding> bindings;
    public final Repository<Grant> grants;
    public final Repository<Quarantine> quarantines;
    public final Repository<Observation> observations;
    public final Repository<IdempotencyRecord> idempotencyKeys;
    public final Repository<StandingRuleDevice> ruleHolders;
    public final Repository<AcceptedTrunk> trunks;
    /** The servers that a relay has answered for. */
    public final Repository<IpAddress> dhcpServers;
    /** The names of the migrations that have been made. */
    public final Repository<String> migrations;

    public final Repository<FrameObservation> frameObservations;
    public final Repository<RelatedConnection> relatedConnections;
    public final Repository<DnsAnswer> dnsAnswers;
    public final Repository<GroupMember> groupMembers;
    /** The streams and floods that have flows. */
    public final Repository<FrameClass> distributions;

    public final Repository<LinkSetting> linkSettings;
    /** Only their paths. The switches have the buckets. */
    public final Repository<Split> splits;
}
