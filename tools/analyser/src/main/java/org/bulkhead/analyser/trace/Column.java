package org.bulkhead.analyser.trace;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a flow log may say, under the names that Zeek, Argus, nfdump and hand-made tables give it. Best name first. */
enum Column {
    START("ts starttime stime start firstseen datefirstseen flowstart timestamp time datetime first date"),
    SOURCE("idorigh srcaddr sa saddr src source srcip sourceip sourceaddress srcaddress srcipaddr ipv4srcaddr"),
    DESTINATION("idresph dstaddr da daddr dst dest destination dstip destip destinationip destinationaddress"
            + " dstaddress dstipaddr ipv4dstaddr"),
    PROTOCOL("proto pr protocol ipproto ipprotocol"),
    SOURCE_PORT("idorigp sport sp srcport sourceport srcpt l4srcport"),
    DESTINATION_PORT("idrespp dport dp dstport destport destinationport dstpt l4dstport"),
    DURATION("duration dur td"),
    END("te endtime ltime lasttime end lastseen flowend last"),
    PACKETS("totpkts packets pkts origpkts ipkt inpkts totalpackets"),
    PACKETS_BACK("resppkts opkt outpkts"),
    BYTES("totbytes bytes octets origipbytes origbytes ibyt inbytes totalbytes"),
    BYTES_BACK("respipbytes respbytes obyt outbytes");

    static final List<Column> REQUIRED = List.of(START, SOURCE, DESTINATION, PROTOCOL, SOURCE_PORT, DESTINATION_PORT);

    private static final Pattern DECORATION = Pattern.compile("[^a-z0-9]");

    final List<String> names;

    Column(String names) {
        this.names = List.of(names.split(" "));
    }

    /** Where each column is among these headings. Case, spaces and punctuation do not matter. */
    static Map<Column, Integer> find(List<String> headings) {
        List<String> plain = headings.stream()
                .map(heading ->
                        DECORATION.matcher(heading.toLowerCase(Locale.ROOT)).replaceAll(""))
                .collect(Collectors.toList());
        Map<Column, Integer> found = new EnumMap<>(Column.class);
        for (Column column : values()) {
            column.names.stream()
                    .filter(plain::contains)
                    .findFirst()
                    .ifPresent(name -> found.put(column, plain.indexOf(name)));
        }
        return found;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
