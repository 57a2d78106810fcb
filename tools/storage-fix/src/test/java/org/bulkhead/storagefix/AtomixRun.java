package org.bulkhead.storagefix;

import io.atomix.core.Atomix;
import io.atomix.protocols.raft.impl.RaftContext;
import io.atomix.protocols.raft.impl.RaftServiceManager;
import io.atomix.protocols.raft.partition.RaftPartitionGroup;
import io.atomix.protocols.raft.storage.snapshot.Snapshot;
import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.bulkhead.onoscompat.storage.SnapshotRepair;

/** One run of a real Atomix. It prints what two maps have, or writes to them around a snapshot, and then dies. */
final class AtomixRun {
    private AtomixRun() {}

    /** Takes a folder and one of read, write, and repair, which is a write after {@link SnapshotRepair}. */
    public static void main(String[] arguments) {
        try {
            run(new File(arguments[0]), arguments[1]);
            Runtime.getRuntime().halt(0);
        } catch (Exception | Error e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private static void run(File folder, String step) throws Exception {
        Atomix atomix = start(folder);
        if (step.equals("repair")) {
            SnapshotRepair.apply(atomix);
            SnapshotRepair.apply(atomix); // as after an upgrade
        }
        List<Map<String, String>> maps = List.of(atomix.getMap("a"), atomix.getMap("b"));
        if (step.equals("read")) {
            System.out.println(maps.stream().map(map -> map.get("key")).collect(Collectors.joining(" ")));
        } else {
            maps.forEach(map -> map.put("key", "old"));
            snapshot(atomix);
            maps.forEach(map -> map.put("key", "new"));
        }
    }

    private static Atomix start(File folder) throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Atomix atomix = Atomix.builder()
                .withMemberId("only")
                .withHost("127.0.0.1")
                .withPort(port)
                .withMessagingInterface("127.0.0.1")
                .withManagementGroup(group("system", folder))
                .withPartitionGroups(group("raft", folder))
                .build();
        atomix.start().join();
        return atomix;
    }

    private static RaftPartitionGroup group(String name, File folder) {
        return RaftPartitionGroup.builder(name)
                .withNumPartitions(1)
                .withMembers("only")
                .withFlushOnCommit()
                .withDataDirectory(new File(folder, name))
                .build();
    }

    /** By itself Atomix would wait for 32 MiB of log, and then for 20 s. */
    private static void snapshot(Atomix atomix) throws Exception {
        Object partition = atomix.getPartitionService()
                .getPartitionGroup("raft")
                .getPartitions()
                .iterator()
                .next();
        RaftContext raft = (RaftContext) field(field(field(partition, "server"), "server"), "context");
        Method take = RaftServiceManager.class.getDeclaredMethod("snapshot");
        take.setAccessible(true);
        FutureTask<Snapshot> task = new FutureTask<>(() ->
                ((Snapshot) take.invoke(raft.getServiceManager())).persist().complete());
        raft.getServiceManager().executor().execute(task);
        task.get();
    }

    private static Object field(Object target, String name) throws ReflectiveOperationException {
        Field field = target.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(target);
    }
}
