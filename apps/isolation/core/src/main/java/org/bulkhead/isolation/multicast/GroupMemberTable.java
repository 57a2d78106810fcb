package org.bulkhead.isolation.multicast;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.bulkhead.isolation.context.Repository;
import org.onlab.packet.IpAddress;

/** Who has joined which group. It is stored, so that streams go on through a restart. */
public final class GroupMemberTable {
    /** Two rounds of queries, and the time to answer. */
    static final long LIFETIME_MILLIS = 130_000;

    private static final int GROUPS_PER_DEVICE = 256;

    private final Repository<GroupMember> records;
    /** By group and binding. */
    private final Table<IpAddress, String, Long> expiries = TreeBasedTable.create();

    private final Multiset<String> byDevice = HashMultiset.create();

    public GroupMemberTable(Repository<GroupMember> records, long now) {
        this.records = records;
        for (GroupMember member : records.load()) {
            expiries.put(member.group, member.binding, now + LIFETIME_MILLIS);
            byDevice.add(member.binding);
        }
    }

    Set<String> of(IpAddress group) {
        return expiries.row(group).keySet();
    }

    /** Returns whether it is a new member. */
    boolean join(String binding, IpAddress group, long expires) {
        boolean known = expiries.contains(group, binding);
        if (!known && byDevice.count(binding) >= GROUPS_PER_DEVICE) {
            return false;
        }
        expiries.put(group, binding, expires);
        if (!known) {
            byDevice.add(binding);
            records.save(new GroupMember(binding, group));
        }
        return !known;
    }

    /** Returns whether it was a member. */
    boolean leave(String binding, IpAddress group) {
        boolean known = expiries.remove(group, binding) != null;
        if (known) {
            byDevice.remove(binding);
            records.delete(new GroupMember(binding, group));
        }
        return known;
    }

    /** Returns the groups that have lost a member. */
    Set<IpAddress> expire(long now) {
        List<GroupMember> silent = expiries.cellSet().stream()
                .filter(cell -> cell.getValue() <= now)
                .map(cell -> new GroupMember(cell.getColumnKey(), cell.getRowKey()))
                .collect(Collectors.toList());
        silent.forEach(member -> leave(member.binding, member.group));
        return silent.stream().map(member -> member.group).collect(Collectors.toSet());
    }
}
