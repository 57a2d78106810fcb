package org.bulkhead.lab.storage;

import io.atomix.core.Atomix;
import io.atomix.protocols.raft.partition.RaftPartitionGroup;
import io.atomix.storage.StorageLevel;
import java.io.File;

/** Stands in for Atomix's agent, which the build cannot resolve, with the groups that ONOS's own scripts set up. */
public final class StorageNode {
    private static final String ID = "storage";

    private StorageNode() {}

    /** Takes the address and the port to listen on, and a folder for the data. */
    public static void main(String[] arguments) throws InterruptedException {
        File data = new File(arguments[2]);
        Atomix.builder()
                .withClusterId("onos")
                .withMemberId(ID)
                .withHost(arguments[0])
                .withPort(Integer.parseInt(arguments[1]))
                .withManagementGroup(group("system", data))
                .withPartitionGroups(group("raft", data))
                .build()
                .start()
                .join();
        System.out.println("Started");
        Thread.currentThread().join();
    }

    private static RaftPartitionGroup group(String name, File data) {
        return RaftPartitionGroup.builder(name)
                .withNumPartitions(1)
                .withMembers(ID)
                .withStorageLevel(StorageLevel.MAPPED)
                .withDataDirectory(new File(data, name))
                .build();
    }
}
