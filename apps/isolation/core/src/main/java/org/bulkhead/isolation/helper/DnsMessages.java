package org.bulkhead.isolation.helper;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.bulkhead.isolation.access.DnsAnswer;
import org.bulkhead.net.api.Frame;
import org.onlab.packet.IpAddress;
import org.xbill.DNS.CNAMERecord;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/** Reads DNS messages. */
public final class DnsMessages {
    private static final int MAX_ALIASES = 16;
    private static final long MAX_SECONDS = 86_400;
    /** A client connects a moment after it has looked into its cache. */
    private static final long GRACE_MILLIS = 2_000;

    private DnsMessages() {}

    public static Optional<Message> parse(byte[] bytes) {
        try {
            return Optional.of(new Message(bytes));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** What a response says of the name that was asked for and of its aliases. Other records in it prove nothing. */
    static List<DnsAnswer> answersIn(Frame packet, String binding, long now) {
        byte[] payload = packet.payload();
        // Over TCP, a length comes first.
        Message response = parse(
                        packet.isUdp() || payload.length < 2 ? payload : Arrays.copyOfRange(payload, 2, payload.length))
                .orElse(null);
        if (response == null
                || !response.getHeader().getFlag(Flags.QR)
                || response.getRcode() != Rcode.NOERROR
                || response.getQuestion() == null) {
            return List.of();
        }
        ListMultimap<Name, Record> records = Multimaps.index(response.getSection(Section.ANSWER), Record::getName);
        List<Name> names = new ArrayList<>(List.of(response.getQuestion().getName()));
        long seconds = MAX_SECONDS;
        for (int i = 0; i < names.size() && i < MAX_ALIASES; i++) {
            for (CNAMERecord alias :
                    Iterables.limit(Iterables.filter(records.get(names.get(i)), CNAMERecord.class), 1)) {
                names.add(alias.getTarget());
                seconds = Math.min(seconds, alias.getTTL());
            }
        }
        List<DnsAnswer> answers = new ArrayList<>();
        for (Record record : records.get(Iterables.getLast(names))) {
            long expires = now + Math.min(seconds, record.getTTL()) * 1000 + GRACE_MILLIS;
            addressOf(record)
                    .ifPresent(address ->
                            names.forEach(name -> answers.add(new DnsAnswer(binding, address, text(name), expires))));
        }
        return answers;
    }

    /** Empty unless it is an A or AAAA record. */
    public static Optional<IpAddress> addressOf(Record record) {
        if (record.getType() != Type.A && record.getType() != Type.AAAA) {
            return Optional.empty();
        }
        byte[] octets = record.rdataToWireCanonical();
        return Optional.of(octets)
                .filter(any -> octets.length > 0)
                .map(any -> IpAddress.valueOf(
                        record.getType() == Type.A ? IpAddress.Version.INET : IpAddress.Version.INET6, octets));
    }

    /** A dot inside a label is escaped there, and must not pass for the start of another name. */
    private static String text(Name name) {
        return name.toString(true).toLowerCase(Locale.ROOT).replace("\\.", "\\046");
    }
}
