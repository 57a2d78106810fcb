package org.bulkhead.isolation.access;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.context.Repository;
import org.onlab.packet.IpAddress;

/** The answers that each device has had about the policy's host names. They are stored, since its cache outlasts a restart. */
public final class DnsAnswerTable {
    private static final int PER_DEVICE = 4_096;

    private final Repository<DnsAnswer> records;
    private final SetMultimap<List<Object>, DnsAnswer> byAddress = HashMultimap.create();
    /** Oldest first. */
    private final SetMultimap<String, DnsAnswer> byDevice = LinkedHashMultimap.create();

    public DnsAnswerTable(Repository<DnsAnswer> records) {
        this.records = records;
        records.load().forEach(this::index);
    }

    Stream<String> namesOf(String binding, IpAddress address, long now) {
        return byAddress.get(List.of(binding, address)).stream()
                .filter(answer -> answer.expires > now)
                .map(answer -> answer.hostname);
    }

    public void add(DnsAnswer answer) {
        Optional<DnsAnswer> earlier = byAddress.get(List.of(answer.binding, answer.address)).stream()
                .filter(known -> known.hostname.equals(answer.hostname))
                .findAny();
        if (earlier.filter(known -> known.expires >= answer.expires).isEmpty()) {
            earlier.ifPresent(this::unindex);
            index(answer);
            records.save(answer);
        }
        if (byDevice.get(answer.binding).size() > PER_DEVICE) {
            remove(byDevice.get(answer.binding).iterator().next());
        }
    }

    public void expire(long now) {
        byDevice.values().stream()
                .filter(answer -> answer.expires <= now)
                .collect(Collectors.toList())
                .forEach(this::remove);
    }

    private void index(DnsAnswer answer) {
        byAddress.put(List.of(answer.binding, answer.address), answer);
        byDevice.put(answer.binding, answer);
    }

    private void unindex(DnsAnswer answer) {
        byAddress.remove(List.of(answer.binding, answer.address), answer);
        byDevice.remove(answer.binding, answer);
    }

    private void remove(DnsAnswer answer) {
        unindex(answer);
        records.delete(answer);
    }
}
