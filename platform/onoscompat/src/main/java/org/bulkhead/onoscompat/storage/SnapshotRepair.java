package org.bulkhead.onoscompat.storage;

import com.google.common.collect.ForwardingMap;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import lombok.RequiredArgsConstructor;
import org.bulkhead.onoscompat.api.Workaround;

/**
 * Makes the Atomix inside a single ONOS write snapshots that it can start from.
 *
 * <p>Up to its last release, 3.1.12, Atomix lists the sessions of all primitives in the snapshot of each. A restart
 * gives them all to the first, and replays every later write into that one. ONOS has no setting or interface for this,
 * so each primitive is handed a view of the sessions that lists only its own. That stays until the JVM ends.
 */
@Workaround(versions = "Atomix 3.1.0 to 3.1.12", test = "SnapshotTest")
public final class SnapshotRepair {
    private SnapshotRepair() {}

    /** Takes an {@code io.atomix.core.Atomix}, and throws if its insides are not those of release 3.1. */
    public static void apply(Object atomix) throws ReflectiveOperationException {
        Object partitions = call(atomix, "getPartitionService");
        List<Object> groups = new ArrayList<>((Collection<?>) call(partitions, "getPartitionGroups"));
        groups.add(call(partitions, "getSystemPartitionGroup"));
        for (Object group : groups) {
            for (Object partition : (Collection<?>) call(group, "getPartitions")) {
                applyToServer(fieldOf(fieldOf(partition, "server"), "server"));
            }
        }
    }

    private static void applyToServer(Object server) throws ReflectiveOperationException {
        Object raft = fieldOf(server, "context");
        Object registry = call(raft, "getServices");
        Map<Object, Object> services = map(registry, "services");
        // An earlier installation of this app has left its own, which would keep that app's classes alive.
        if (!(services instanceof ConcurrentHashMap)) {
            services = map(services, "all");
        }
        Primitives primitives = new Primitives(services, call(raft, "getSessions"));
        // Shows a mismatch now, and loads what is needed while this bundle can still load classes.
        for (Object primitive : primitives.values()) {
            List.copyOf(map(fieldOf(primitive, "sessions"), "sessions").values());
        }
        field(registry, "services").set(registry, primitives);
    }

    private static Object call(Object target, String name) throws ReflectiveOperationException {
        Method method = target.getClass().getMethod(name);
        method.setAccessible(true);
        return method.invoke(target);
    }

    private static Object fieldOf(Object target, String name) throws ReflectiveOperationException {
        return field(target, name).get(target);
    }

    @SuppressWarnings("unchecked")
    private static Map<Object, Object> map(Object target, String name) throws ReflectiveOperationException {
        return (Map<Object, Object>) fieldOf(target, name);
    }

    private static Field field(Object target, String name) throws NoSuchFieldException {
        Field field = target.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** Atomix lists these just before it takes a snapshot, so a primitive that is made later is covered too. */
    @RequiredArgsConstructor
    private static final class Primitives extends ForwardingMap<Object, Object> {
        private final Map<Object, Object> all;
        private final Object sessions;

        @Override
        protected Map<Object, Object> delegate() {
            return all;
        }

        @Override
        public Collection<Object> values() {
            try {
                for (Object primitive : all.values()) {
                    if (!(map(fieldOf(primitive, "sessions"), "sessions") instanceof OwnSessions)) {
                        Object view = sessions.getClass().getConstructor().newInstance();
                        field(view, "sessions").set(view, new OwnSessions(map(sessions, "sessions"), primitive));
                        field(primitive, "sessions").set(primitive, view);
                    }
                }
                return all.values();
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static final class OwnSessions extends ForwardingMap<Object, Object> {
        private final Map<Object, Object> all;
        private final Object primitive;
        private final Method owner;

        OwnSessions(Map<Object, Object> all, Object primitive) throws ReflectiveOperationException {
            this.all = all;
            this.primitive = primitive;
            owner = primitive
                    .getClass()
                    .getClassLoader()
                    .loadClass("io.atomix.protocols.raft.session.RaftSession")
                    .getMethod("getService");
        }

        @Override
        protected Map<Object, Object> delegate() {
            return all;
        }

        @Override
        public Collection<Object> values() {
            try {
                List<Object> own = new ArrayList<>();
                for (Object session : all.values()) {
                    if (owner.invoke(session) == primitive) {
                        own.add(session);
                    }
                }
                return own;
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
