package org.bulkhead.analyser.trace;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a flow log may say, under the names that Zeek, Argus, nfdump and hand-made tables give it. Best name first. */
enum FlowColumn {
    START(
            "ts starttime stime start firstseen datefirstseen dateflowstart flowstart timestamp time datetime first tfirst"
                    + " date"),
    SOURCE("idorigh srcaddr sa saddr src source srcip sourceip sourceaddress srcaddress srcipaddr ipv4srcaddr"
            + " src4addr src6addr"),
    DESTINATION("idresph dstaddr da daddr dst dest destination dstip destip destinationip destinationaddress"
            + " dstaddress dstipaddr ipv4dstaddr dst4addr dst6addr"),
    PROTOCOL("proto pr protocol ipproto ipprotocol"),
    SOURCE_PORT("idorigp sport sp srcport sourceport srcpt l4srcport"),
    DESTINATION_PORT("idrespp dport dp dstport destport destinationport dstpt l4dstport"),
    DURATION("duration dur td"),
    /** CICFlowMeter's. */
    MICROSECONDS("flowduration"),
    END("te endtime ltime lasttime end lastseen datelastseen dateflowend flowend last tlast"),
    FLAGS("flg tcpflags flags state"),
    /** Zeek's and Argus's. */
    STATE("connstate state"),
    PACKETS("totpkts totalpackets packets pkts"),
    PACKETS_FORWARD("origpkts ipkt inpkts inpkt inpackets srcpkts spkts totfwdpkts totalfwdpackets totalfwdpacket"),
    PACKETS_BACK(
            "resppkts opkt outpkts outpkt outpackets dstpkts dpkts totbwdpkts totalbackwardpackets totalbwdpackets"),
    BYTES("totbytes totalbytes bytes octets"),
    BYTES_FORWARD("origipbytes origbytes ibyt inbytes inbyte srcbytes sbytes totlenfwdpkts totallengthoffwdpackets"
            + " totallengthoffwdpacket"),
    BYTES_BACK("respipbytes respbytes obyt outbytes outbyte dstbytes dbytes totlenbwdpkts totallengthofbwdpackets"
            + " totallengthofbwdpacket");

    static final List<FlowColumn> REQUIRED =
            List.of(START, SOURCE, DESTINATION, PROTOCOL, SOURCE_PORT, DESTINATION_PORT);

    private static final Pattern DECORATION = Pattern.compile("[^a-z0-9]");

    final List<String> names;

    FlowColumn(String names) {
        this.names = List.of(names.split(" "));
    }

    /** Where each column is among these headings. Case, spaces and punctuation do not matter. */
    static Map<FlowColumn, Integer> find(List<String> headings) {
        List<String> plain = headings.stream()
                .map(heading ->
                        DECORATION.matcher(heading.toLowerCase(Locale.ROOT)).replaceAll(""))
                .collect(Collectors.toList());
        Map<FlowColumn, Integer> found = new EnumMap<>(FlowColumn.class);
        for (FlowColumn column : values()) {
            column.names.stream()
                    .filter(plain::contains)
                    .findFirst()
                    .ifPresent(name -> found.put(column, plain.indexOf(name)));
        }
        // Only CICFlowMeter, which says fwd, is known to mean microseconds by that name.
        if (plain.stream().noneMatch(name -> name.contains("fwd"))) {
            found.remove(MICROSECONDS);
        }
        keepOneCount(found, plain, PACKETS, PACKETS_FORWARD, PACKETS_BACK);
        keepOneCount(found, plain, BYTES, BYTES_FORWARD, BYTES_BACK);
        return found;
    }

    /** Leaves columns whose sum is the whole. Beside a count back alone, nfdump's plain name is the count forward. */
    private static void keepOneCount(
            Map<FlowColumn, Integer> found, List<String> names, FlowColumn total, FlowColumn forward, FlowColumn back) {
        if (found.containsKey(total)
                && (found.containsKey(forward) || names.get(found.get(total)).startsWith("tot"))) {
            found.remove(forward);
            found.remove(back);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
