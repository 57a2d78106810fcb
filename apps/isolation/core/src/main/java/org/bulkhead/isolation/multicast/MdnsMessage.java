package org.bulkhead.isolation.multicast;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.helper.DnsMessages;
import org.bulkhead.net.api.Protocol;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Opcode;
import org.xbill.DNS.PTRRecord;
import org.xbill.DNS.Record;
import org.xbill.DNS.SRVRecord;
import org.xbill.DNS.Section;

/** A multicast DNS query or response (RFC 6762), with the services of DNS-SD (RFC 6763). */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
final class MdnsMessage implements DiscoveryMessage {
    private static final Name TCP = Name.fromConstantString("_tcp.local.");
    private static final Name UDP = Name.fromConstantString("_udp.local.");
    private static final Name TYPES = Name.fromConstantString("_services._dns-sd._udp.local.");
    private static final List<Integer> SECTIONS = List.of(Section.ANSWER, Section.ADDITIONAL);

    private final Message message;
    private final Binding sender;
    /** By the sender's binding and the instance's name. A response need not repeat what an earlier one said. */
    private final Map<List<Object>, Integer> ports;

    static Optional<DiscoveryMessage> parse(byte[] bytes, Binding sender, Map<List<Object>, Integer> ports) {
        return DnsMessages.parse(bytes)
                .filter(message -> message.getHeader().getOpcode() == Opcode.QUERY)
                .map(message -> {
                    MdnsMessage parsed = new MdnsMessage(message, sender, ports);
                    SECTIONS.stream()
                            .filter(any -> !parsed.isQuery())
                            .forEach(section -> Iterables.filter(message.getSection(section), SRVRecord.class)
                                    .forEach(service ->
                                            ports.put(List.of(sender.id, service.getName()), service.getPort())));
                    return parsed;
                });
    }

    @Override
    public boolean isQuery() {
        return !message.getHeader().getFlag(Flags.QR);
    }

    @Override
    public byte[] questions() {
        return withQuestions().toWire();
    }

    @Override
    public Optional<byte[]> only(BiPredicate<Protocol, Integer> mayUse) {
        Message kept = withQuestions();
        kept.getHeader().setFlag(Flags.QR);
        kept.getHeader().setFlag(Flags.AA);
        SECTIONS.forEach(section -> message.getSection(section).stream()
                .filter(record -> isVisible(record, mayUse))
                .forEach(record -> kept.addRecord(record, section)));
        return kept.getSection(Section.ANSWER).isEmpty() ? Optional.empty() : Optional.of(kept.toWire());
    }

    private Message withQuestions() {
        Message copy = new Message(message.getHeader().getID());
        message.getSection(Section.QUESTION).forEach(question -> copy.addRecord(question, Section.QUESTION));
        return copy;
    }

    /** Of addresses, only the sender's own. Its link-local ones go too, since a client would try them in vain. */
    private boolean isVisible(Record record, BiPredicate<Protocol, Integer> mayUse) {
        if (record instanceof PTRRecord && record.getName().equals(TYPES)) {
            return true;
        }
        Name instance = record instanceof PTRRecord ? ((PTRRecord) record).getTarget() : record.getName();
        if (instance.subdomain(TCP) || instance.subdomain(UDP)) {
            Integer port = record instanceof SRVRecord
                    ? (Integer) ((SRVRecord) record).getPort()
                    : ports.get(List.of(sender.id, instance));
            return port != null && mayUse.test(instance.subdomain(TCP) ? Protocol.TCP : Protocol.UDP, port);
        }
        return DnsMessages.addressOf(record).filter(sender.sources::containsKey).isPresent();
    }
}
