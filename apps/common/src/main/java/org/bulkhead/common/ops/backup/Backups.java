package org.bulkhead.common.ops.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import com.google.common.io.ByteStreams;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.bulkhead.common.Problem;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.audit.AuditArchive;
import org.bulkhead.common.audit.AuditEvent;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.cluster.Cluster;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.monitor.Monitored;
import org.bulkhead.common.ops.Managers;
import org.bulkhead.common.store.Shelves;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.CoreService;
import org.onosproject.net.config.NetworkConfigService;
import org.onosproject.store.service.StorageAdminService;
import org.onosproject.store.service.StorageService;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Version;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Saves all stored state as one file, and puts it back. The apps take no part: a restore stops and starts them. */
@Component(immediate = true, service = Backups.class)
public final class Backups {
    private static final long MAX_FILE_BYTES = 256 << 20;
    private static final int READINGS = 5;
    private static final long START_MILLIS = 10_000;
    private static final Logger log = LoggerFactory.getLogger(Backups.class);

    @Reference
    StorageService storage;

    @Reference
    StorageAdminService storageAdmin;

    @Reference
    ServiceComponentRuntime runtime;

    @Reference
    Cluster cluster;

    @Reference
    CoreService core;

    @Reference
    ComponentConfigService components;

    @Reference
    NetworkConfigService network;

    @Reference
    AuditLog audit;

    @Reference
    AuditArchive archive;

    @Reference
    volatile List<Monitored> monitored;

    private Shelves shelves;
    private Configuration configuration;
    private Managers managers;
    private Version release;
    private Path folder;

    @Activate
    void activate(BundleContext bundle) throws IOException {
        shelves = new Shelves(storage, storageAdmin);
        configuration = new Configuration(core, components, network);
        managers = new Managers(runtime);
        Version version = bundle.getBundle().getVersion();
        release = new Version(version.getMajor(), version.getMinor(), version.getMicro());
        folder = Files.createDirectories(Path.of(System.getProperty("karaf.data"), "bulkhead"));
    }

    /** A place for a backup on its way out or in, which only ONOS's user can read. The caller deletes it. */
    public Path temporaryFile() throws IOException {
        return Files.createTempFile(folder, "backup", null);
    }

    /** Replaces the file, which is whole or untouched afterwards. */
    public synchronized void save(Path file, Actor actor) throws IOException {
        audit.record(AuditEvent.change("backup", actor, "made a backup"));
        Iterator<JsonNode> events =
                Iterators.concat(Iterators.transform(Iterators.forArray(AuditEvent.Stream.values()), archive::written));
        write(file, present(), events);
    }

    /** Returns what the backup holds. A dry run only checks it. */
    public synchronized JsonNode restore(InputStream source, boolean dryRun, Actor actor) throws IOException {
        if (!dryRun && !cluster.isSingle() && !managers.apps().isEmpty()) {
            // Only this node's managers could be stopped, and a leader takes back writes that are not its own.
            throw Problem.conflict("on a cluster, first deactivate all of Bulkhead's apps but org.bulkhead.common");
        }
        Path copy = temporaryFile();
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                if (ByteStreams.limit(source, MAX_FILE_BYTES + 1).transferTo(out) > MAX_FILE_BYTES) {
                    throw Problem.tooLarge("backup: larger than the limit of " + MAX_FILE_BYTES + " bytes");
                }
            }
            BackupFile backup = new BackupFile(copy, release);
            ObjectNode answer = backup.describe().put("applied", !dryRun);
            answer.set("untouched", Json.strings(Sets.difference(shelves.names(), backup.state.shelves.keySet())));
            if (!dryRun) {
                replace(backup, actor);
                answer.put("auditEventsAdded", backup.addEventsTo(archive));
            }
            return answer;
        } finally {
            Files.deleteIfExists(copy);
        }
    }

    private void replace(BackupFile backup, Actor actor) throws IOException {
        State before = present();
        write(folder.resolve("before-restore.jsonl.gz"), before, Collections.emptyIterator());
        Set<String> running = running();
        String what = "the backup of " + backup.created();
        try {
            managers.whileStopped(() -> {
                // What was confirmed since the reading above must not be lost if the restore is undone.
                shelves.names().forEach(name -> before.shelves.put(name, shelves.read(name)));
                backup.state.shelves.keySet().forEach(name -> before.shelves.putIfAbsent(name, Map.of()));
                backup.state.shelves.forEach(shelves::replace);
            });
            requireRunning(running);
            configuration.apply(backup.state);
        } catch (RuntimeException e) {
            log.error("The restore failed, and is undone", e);
            managers.whileStopped(() -> before.shelves.forEach(shelves::replace));
            configuration.apply(before);
            audit.record(AuditEvent.change("restore-undone", actor, "tried to restore " + what));
            throw Problem.conflict("backup: " + e.getMessage() + "; all is as it was, and ONOS's log has the details");
        }
        audit.record(AuditEvent.change("restore", actor, "restored " + what));
    }

    private void requireRunning(Set<String> apps) {
        for (long waited = 0; !running().containsAll(apps); waited += 100) {
            if (waited >= START_MILLIS) {
                Set<String> failed = Sets.difference(apps, running());
                throw new IllegalStateException(String.join(" and ", failed) + " cannot start on its content");
            }
            Uninterruptibles.sleepUninterruptibly(100, TimeUnit.MILLISECONDS);
        }
    }

    private Set<String> running() {
        return monitored.stream().map(Monitored::app).collect(Collectors.toSet());
    }

    private State present() {
        State state = new State();
        shelves.names().forEach(name -> state.shelves.put(name, steady(name)));
        configuration.readInto(state);
        return state;
    }

    /** A cluster's storage has no snapshots, and a reading that overlaps a change of the policy could mix two. */
    private Map<String, String> steady(String shelf) {
        Map<String, String> entries = shelves.read(shelf);
        for (int reading = 1; reading < READINGS; reading++) {
            Map<String, String> previous = entries;
            entries = shelves.read(shelf);
            if (entries.equals(previous)) {
                break;
            }
        }
        return entries;
    }

    private void write(Path file, State state, Iterator<JsonNode> events) throws IOException {
        Path fresh = Files.createTempFile(file.toAbsolutePath().getParent(), "backup", null);
        try {
            BackupWriter.write(
                    Files.newOutputStream(fresh), release.toString(), System.currentTimeMillis(), state, events);
            Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(fresh);
        }
    }
}
