package org.bulkhead.qosprobe.analysis;

import java.util.Locale;
import lombok.RequiredArgsConstructor;

/** What a raw series measures. The series of one quantity share a plot. */
@RequiredArgsConstructor
public enum SeriesType {
    THROUGHPUT("Throughput at the sink", "kbit/s"),
    GOODPUT("Payload that iperf3 read", "kbit/s"),
    SRTT("Smoothed round-trip time", "ms"),
    RETRANSMISSIONS("Retransmissions so far", "segments"),
    DUPLICATES("Duplicates at the sink so far", "segments"),
    DELAY("Delay of each rule", "ms"),
    RTT("Round-trip time of each datagram", "ms"),
    INSTALLATION("Installation as the table fills", "rules/s");

    public final String title;
    public final String unit;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
