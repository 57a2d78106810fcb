package org.bulkhead.net.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An IP protocol that connections can speak. There is one object for each, so they can be compared with {@code ==}. */
public final class Protocol implements Comparable<Protocol> {
    public static final Protocol TCP = new Protocol(HeaderConstants.TCP, "tcp", 0);
    public static final Protocol UDP = new Protocol(HeaderConstants.UDP, "udp", 1);
    /** Echo, in ICMP or ICMPv6 as the addresses require. */
    public static final Protocol ICMP = new Protocol(HeaderConstants.ICMP, "icmp", 2);

    private static final int MAX_NUMBER = 255;
    private static final Map<Integer, String> NAMES = Map.of(
            4, "ipip", 47, "gre", 50, "esp", 51, "ah", 89, "ospf", 103, "pim", 112, "vrrp", 115, "l2tp", 132, "sctp");
    private static final Set<Integer> NOT_CONNECTIONS = Set.of(
            HeaderConstants.HOP_BY_HOP,
            HeaderConstants.IGMP,
            HeaderConstants.ROUTING,
            HeaderConstants.FRAGMENT,
            HeaderConstants.DESTINATION_OPTIONS);
    private static final Map<Integer, Protocol> BY_NUMBER = byNumber();

    public final int number;
    /** Orders the protocols. Routes and cookies are hashes of it, so it must stay the same from release to release. */
    public final int index;

    private final String name;

    private Protocol(int number, String name, int index) {
        this.number = number;
        this.name = name;
        this.index = index;
    }

    /** Empty for IGMP and for IPv6's extension headers. */
    public static Optional<Protocol> of(int number) {
        return Optional.ofNullable(BY_NUMBER.get(number));
    }

    /** Takes a name in any case, or a number. The exception's message says what was expected. */
    public static Protocol named(String text) {
        Optional<Protocol> found = text.matches("[0-9]{1,3}")
                ? of(Integer.parseInt(text))
                : withNames().filter(each -> each.name.equalsIgnoreCase(text)).findAny();
        return found.orElseThrow(
                () -> new IllegalArgumentException("one of " + withNames().collect(Collectors.toList())
                        + ", or the number of another IP protocol than IGMP and IPv6's extension headers"));
    }

    public static Stream<Protocol> withNames() {
        return Stream.concat(
                Stream.of(TCP, UDP, ICMP), NAMES.keySet().stream().sorted().map(BY_NUMBER::get));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Protocol read(JsonNode value) {
        return named(value.asText().strip());
    }

    /** Only TCP's and UDP's count. All of another protocol between two addresses is one connection. */
    public boolean hasPorts() {
        return this == TCP || this == UDP;
    }

    @Override
    public int compareTo(Protocol other) {
        return Integer.compare(index, other.index);
    }

    @JsonValue
    @Override
    public String toString() {
        return name;
    }

    private static Map<Integer, Protocol> byNumber() {
        Map<Integer, Protocol> all =
                new HashMap<>(Map.of(TCP.number, TCP, UDP.number, UDP, ICMP.number, ICMP, HeaderConstants.ICMP6, ICMP));
        IntStream.rangeClosed(0, MAX_NUMBER)
                .filter(number -> !NOT_CONNECTIONS.contains(number))
                .forEach(number -> all.putIfAbsent(
                        number,
                        new Protocol(
                                number, NAMES.getOrDefault(number, Integer.toString(number)), ICMP.index + number)));
        return all;
    }
}
