package org.bulkhead.qosprobe.analysis;

import lombok.RequiredArgsConstructor;

/** One figure of a trial. Its name is what programs and exports know it by. */
@RequiredArgsConstructor
public enum ProbeMetric {
    FLOW1_KBPS("flow1Kbps", "Flow 1 in stage 2", "kbit/s"),
    FLOW2_KBPS("flow2Kbps", "Flow 2 in stage 2", "kbit/s"),
    TOTAL_KBPS("totalKbps", "Both flows in stage 2", "kbit/s"),
    UNPROTECTED_KBPS("unprotectedKbps", "Flow 1 in the flood's queue", "kbit/s"),
    METER_ERROR("meterErrorPercent", "Error of the meter", "%"),
    TO_SHARE("secondsToShare", "Time to the new share", "s"),
    TO_FAIRNESS("secondsToFairness", "Time until fairness returns", "s"),
    TO_RECOVER("secondsToRecover", "Time until the starved flow is back", "s"),
    JAIN_BEFORE("jainBefore", "Jain's index in stage 1", ""),
    JAIN_AFTER("jainAfter", "Jain's index in stage 3", ""),
    BROKEN_DEPTH("brokenPercent", "Depth of a broken guarantee", "%"),
    BROKEN_LENGTH("brokenSeconds", "Length of a broken guarantee", "s"),
    DISPLACED_DEPTH("displacedPercent", "Its depth while the port was full", "%"),
    FLOW1_DUPLICATES_1("flow1DuplicatesAtMove1", "Duplicates of flow 1 around move 1", ""),
    FLOW1_DUPLICATES_2("flow1DuplicatesAtMove2", "Duplicates of flow 1 around move 2", ""),
    FLOW2_DUPLICATES_1("flow2DuplicatesAtMove1", "Duplicates of flow 2 around move 1", ""),
    FLOW2_DUPLICATES_2("flow2DuplicatesAtMove2", "Duplicates of flow 2 around move 2", ""),
    FLOW1_RETRANSMISSIONS("flow1Retransmissions", "Retransmissions of flow 1", ""),
    FLOW2_RETRANSMISSIONS("flow2Retransmissions", "Retransmissions of flow 2", ""),
    FLOW1_SRTT("flow1SrttMillis", "Highest smoothed RTT of flow 1", "ms"),
    FLOW2_SRTT("flow2SrttMillis", "Highest smoothed RTT of flow 2", "ms"),
    AFTER_BARRIER("afterBarrierMillis", "From the barrier reply to forwarding", "ms"),
    WORST_AFTER_BARRIER("worstAfterBarrierMillis", "The longest of those", "ms"),
    TO_BARRIER("toBarrierMillis", "From the request to the barrier reply", "ms"),
    CLOCK_ERROR("clockErrorMillis", "Greatest error of the clock", "ms"),
    PACKET_IN("packetInMillis", "Added by the controller, median", "ms"),
    PACKET_IN_99("packetIn99Millis", "Added by the controller, 99th percentile", "ms"),
    DIRECT("directMillis", "Round trip by rule, median", "ms"),
    LOST("lostPercent", "Lost on the way through the controller", "%"),
    FORWARDING_RATE("rulesPerSecond", "Rules until they forward", "/s"),
    CONFIRMED_RATE("confirmedPerSecond", "Rules until the barrier reply", "/s"),
    RULES_HELD("rulesHeld", "Rules that the table held", "");

    public final String key;
    public final String label;
    public final String unit;
}
