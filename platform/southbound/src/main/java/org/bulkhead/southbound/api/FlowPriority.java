package org.bulkhead.southbound.api;

import lombok.RequiredArgsConstructor;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.FlowRule;

/** The kinds of flow, each with its table and its priority, highest first. */
@RequiredArgsConstructor
public enum FlowPriority {
    /** On a dedicated switch: a pair of workloads whose tunnel is on the rack's switch. */
    TUNNEL_OFFLOAD(FlowTable.INGRESS, 42300),
    /** On a dedicated switch: fragments, to the controller and not to the tracker. */
    BALANCER_FRAGMENT(FlowTable.INGRESS, 42200),
    /** On a dedicated switch: all else that it carries. */
    DEDICATED(FlowTable.INGRESS, 42100),
    /** The underlay of a rack's switch. */
    UNDERLAY(FlowTable.INGRESS, 42050),
    /** Drops the rest, which would otherwise meet ONOS's intercepts. */
    DEDICATED_MISS(FlowTable.INGRESS, 42000),
    /** Limits on floods of ARP, neighbour discovery, LLDP or BDDP. Each names its input port and EtherType. */
    NEIGHBOUR_LIMIT(FlowTable.INGRESS, 41000),
    /** Known devices, past the limit below. */
    NEIGHBOUR_KNOWN(FlowTable.INGRESS, 40900),
    /** Such a limit that names no source MAC. */
    NEIGHBOUR_PORT_LIMIT(FlowTable.INGRESS, 40800),
    /** ARP and neighbour discovery from one device to one peer. */
    NEIGHBOUR_PAIR(FlowTable.INGRESS, 40500),
    /** The way around a failed link, for the frames that a fast-failover group has marked. */
    DETOUR(FlowTable.INGRESS, 40450),
    /** Keeps a marked frame that has no such flow out of the next group, where it could begin to loop. */
    DETOUR_MISS(FlowTable.INGRESS, 40425),
    /** A labelled path after its first switch. */
    LABEL(FlowTable.INGRESS, 40400),
    /** ONOS's own intercepts of ARP, LLDP and BDDP. */
    INTERCEPT(FlowTable.INGRESS, 40000),
    /** An experiment's own flows. */
    PROBE(FlowTable.INGRESS, 35000),
    /** Drops an experiment's datagrams until their own rule is there, so that none reaches the controller. */
    PROBE_GUARD(FlowTable.INGRESS, 34900),
    /** An exact 5-tuple on the direct path, past a firewall. */
    BYPASS(FlowTable.INGRESS, 30000),
    /** The first flow of a connection whose packets the controller also reads. */
    CONNECTION_TAP(FlowTable.INGRESS, 20001),
    /** An exact 5-tuple with its input port and source MAC. */
    CONNECTION(FlowTable.INGRESS, 20000),
    /** One device to one service, from any client port, through a firewall. */
    STEERING(FlowTable.INGRESS, 10000),
    /** The same on the direct path. */
    PROACTIVE(FlowTable.INGRESS, 9000),
    /** One sender's stream or flood, on its way to several ports. */
    DISTRIBUTION(FlowTable.INGRESS, 8000),

    /** Allow-listed sources, past the mitigations. */
    MITIGATION_ALLOWED(FlowTable.INGRESS, 9),
    /** Stops a device's new flows while established ones go on, so it is also below stock fwd's rules at 10. */
    MITIGATION(FlowTable.INGRESS, 8),
    /** Known devices, past the mitigation below. */
    MITIGATION_KNOWN(FlowTable.INGRESS, 7),
    /** A mitigation that names no source MAC. */
    MITIGATION_PORT(FlowTable.INGRESS, 6),
    /** Sends DHCP to the controller. It times out without one, and so uncovers the renewals. */
    DHCP_PUNT(FlowTable.INGRESS, 4),
    /** Sends a service's packets through conntrack. */
    TRACKED_LOOKUP(FlowTable.INGRESS, 4),
    /** DHCP between a device that has a lease and a server. */
    LEASE_RENEWAL(FlowTable.INGRESS, 3),
    /** Sends all other IP packets into the conntrack pipeline. A mitigation therefore cuts tracked connections. */
    TRACKED_ENTRY(FlowTable.INGRESS, 2),
    /** To the controller. Whatever matches nothing at all is dropped. */
    PUNT(FlowTable.INGRESS, 1),

    SOURCE_GROUP(FlowTable.SOURCE, 2),
    SOURCE_MISS(FlowTable.SOURCE, 1),
    TRACKED_REPLY_TAP(FlowTable.REPLY, 3),
    TRACKED_REPLY(FlowTable.REPLY, 2),
    REPLY_MISS(FlowTable.REPLY, 1),
    DESTINATION_GROUP(FlowTable.DESTINATION, 2),
    DESTINATION_MISS(FlowTable.DESTINATION, 1),
    TRACKED_REQUEST_TAP(FlowTable.REQUEST, 3),
    TRACKED_REQUEST(FlowTable.REQUEST, 2),
    REQUEST_MISS(FlowTable.REQUEST, 1),
    NEW_CONNECTION_COPY(FlowTable.COPY, 1),
    TENANT_UNICAST(FlowTable.TENANT, 2),
    /** ARP and neighbour discovery, to the one workload that has the address. */
    TENANT_NEIGHBOUR(FlowTable.TENANT, 1),
    /** Datagrams whose backend has failed. */
    BACKEND_SUBSTITUTE(FlowTable.BACKEND, 4),
    /** A connection that has its backend. */
    BACKEND_PINNED(FlowTable.BACKEND, 3),
    /** A new one, by its hash bucket. */
    BACKEND_BUCKET(FlowTable.BACKEND, 2),
    /** A new one that has no ports. */
    BACKEND_DEFAULT(FlowTable.BACKEND, 1),
    /** Returns the controller's probe for a fragment. */
    BACKEND_PROBE(FlowTable.DELIVERY, 2),
    /** Has no instruction, so the action set is executed. */
    BACKEND_DELIVERY(FlowTable.DELIVERY, 1);

    public final FlowTable table;
    public final int priority;

    /** Whether such a flow also sends each packet to the controller. Its cookie then has {@link FlowStats#TAP}. */
    public boolean isTap() {
        return this == CONNECTION_TAP || this == TRACKED_REPLY_TAP || this == TRACKED_REQUEST_TAP;
    }

    /** Begins a rule with this table and priority. */
    public FlowRule.Builder newRule(DeviceId device) {
        return DefaultFlowRule.builder().forDevice(device).forTable(table.id).withPriority(priority);
    }
}
