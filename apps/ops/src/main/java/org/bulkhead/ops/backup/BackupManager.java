package org.bulkhead.ops.backup;

import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import com.google.common.io.ByteStreams;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditArchive;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.northbound.api.HealthReporter;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.AppComponents;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.DurableFiles;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.StoreRegistry;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.CoreService;
import org.onosproject.net.config.InvalidConfigException;
import org.onosproject.net.config.NetworkConfigService;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Version;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;

/** Saves all stored state as one file, and puts it back. The apps take no part: a restore stops and starts them. */
@Component(immediate = true, service = BackupManager.class)
@Slf4j
public final class BackupManager {
    private static final long MAX_FILE_BYTES = 256 << 20;
    private static final long START_MILLIS = 10_000;
    /** A leader starts its apps one after the other, and each reads storage over the network. */
    private static final long CLUSTER_START_MILLIS = 60_000;

    private static final long CHECK_MILLIS = 1_000;
    /** An app that a restore names may be inactive, and then never shows its settings. */
    private static final int CHECKS_FOR_APPS = 60;

    private static final String BEFORE = "before-restore.jsonl.gz";

    @Reference
    ServiceComponentRuntime runtime;

    @Reference
    ClusterRuntime cluster;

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
    volatile List<HealthReporter> monitored;

    private final Lifecycle threads = new Lifecycle();
    private OnosConfiguration configuration;
    private AppComponents managers;
    private Version release;
    private Path folder;
    private int checks;

    @Activate
    void activate(BundleContext bundle) throws IOException {
        configuration = new OnosConfiguration(core, components, network);
        managers = new AppComponents(runtime);
        Version version = bundle.getBundle().getVersion();
        release = new Version(version.getMajor(), version.getMinor(), version.getMicro());
        folder = Files.createDirectories(Path.of(System.getProperty("karaf.data"), "bulkhead"));
        threads.start(log, "No backup can be made or restored", () -> {
            // It waits for a backup or restore that is under way.
            ScheduledExecutorService thread = threads.thread("bulkhead-restore", Duration.ofHours(1));
            thread.execute(this::encryptEarlierState);
            Lifecycle.repeat(thread, this::finishInterrupted, CHECK_MILLIS);
        });
    }

    @Deactivate
    void deactivate() {
        threads.close();
    }

    /** A place for a backup on its way out or in, which only ONOS's user can read. The caller deletes it. */
    public Path temporaryFile() throws IOException {
        return Files.createTempFile(folder, "backup", null);
    }

    /** Replaces the file, which is whole or untouched afterwards. */
    public synchronized void save(Path file, Actor actor) throws IOException {
        audit.record(AuditEvent.change("backup", actor, "made a backup"));
        Iterator<AuditRecord> events =
                Iterators.concat(Iterators.transform(Iterators.forArray(AuditEvent.Stream.values()), archive::written));
        write(file, present(cluster.state().stores()), events);
    }

    /** Returns what the backup holds, and what it would undo. A dry run changes nothing. */
    public synchronized RestoreResult restore(InputStream source, RestoreOptions options, Actor actor)
            throws IOException {
        Path copy = temporaryFile();
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                if (ByteStreams.limit(source, MAX_FILE_BYTES + 1).transferTo(out) > MAX_FILE_BYTES) {
                    throw ApiException.tooLarge("backup: larger than the limit of " + MAX_FILE_BYTES + " bytes");
                }
            }
            BackupFile backup = new BackupFile(copy, release);
            StoreRegistry stores = cluster.state().stores();
            StateSnapshot before = present(stores);
            RestorePlan plan = plan(backup, before, options);

            if (!options.dryRun) {
                plan.requireKeys();
                plan = replace(stores, before, backup, options, actor);
                plan.result.applied = true;
                plan.result.auditEventsAdded = backup.addEventsTo(archive);
            }
            return backup.describe(plan.result);
        } finally {
            Files.deleteIfExists(copy);
        }
    }

    private RestorePlan plan(BackupFile backup, StateSnapshot present, RestoreOptions options) {
        return new RestorePlan(
                backup.state.stores, present.stores, options, cluster.state().secrets(), System.currentTimeMillis());
    }

    private RestorePlan replace(
            StoreRegistry stores, StateSnapshot before, BackupFile backup, RestoreOptions options, Actor actor) {
        Set<String> running = running();
        String what = "the backup of " + backup.created();
        AtomicReference<RestorePlan> begun = new AtomicReference<>();
        AtomicReference<PendingRestore> rest = new AtomicReference<>();
        // Until this completes the apps confirm no change, which undoing the restore would lose.
        CompletableFuture<Void> kept = new CompletableFuture<>();
        try {
            managers.whileStopped(() -> {
                // Once more, for what was confirmed until the apps stopped.
                readStores(stores, before);
                RestorePlan plan = plan(backup, before, options);
                plan.requireKeys();
                keep(before);
                plan.stores.keySet().forEach(name -> before.stores.putIfAbsent(name, Map.of()));
                rest.set(PendingRestore.of(backup.state, "restore", actor, "restored " + what + plan.summary()));
                begun.set(plan);
                stores.confirmAfter(kept);
                stores.restore(plan.stores, rest.get().toStored());
            });
            requireRunning(running);
            configuration.apply(backup.state);
            kept.complete(null);
        } catch (RuntimeException e) {
            log.error("The restore failed", e);
            kept.completeExceptionally(e);
            if (begun.get() != null) {
                undo(
                        stores,
                        before,
                        PendingRestore.of(before, "restore-undone", actor, "tried to restore " + what),
                        rest.get());
            }
            throw ApiException.conflict(
                    "backup: " + e.getMessage() + "; all is as it was, and ONOS's log has the details");
        }
        finish(stores, rest.get());
        return begun.get();
    }

    private void undo(StoreRegistry stores, StateSnapshot before, PendingRestore earlier, PendingRestore restore) {
        try {
            managers.whileStopped(() -> {
                stores.confirmAfter(CompletableFuture.completedFuture(null));
                stores.restore(before.stores, earlier.toStored());
            });
            configuration.apply(before);
            finish(stores, earlier);
        } catch (RuntimeException e) {
            log.error("The restore cannot be undone", e);
            audit.record(restore.event().inDoubt());
            throw ApiException.unavailable(
                    "ONOS's storage failed during the restore, so the state is either the earlier"
                            + " or the restored one, whole; the audit log will say which");
        }
    }

    private void finish(StoreRegistry stores, PendingRestore rest) {
        audit.record(rest.event());
        audit.flush();
        try {
            stores.finishRestore();
        } catch (RuntimeException e) {
            log.warn(
                    "The end of the restore is not stored, so its configuration will be applied again: {}",
                    e.toString());
        }
    }

    /** The stores of a restore that was cut short are whole by now. This does the rest. */
    private synchronized void finishInterrupted() {
        if (!cluster.term().isCurrent()) {
            return;
        }
        StoreRegistry stores = cluster.state().stores();
        stores.unfinishedRestore().map(PendingRestore::read).ifPresent(rest -> {
            if (configuration.isReadyFor(rest.configuration()) || ++checks > CHECKS_FOR_APPS) {
                checks = 0;
                log.warn("Finishing a restore that was cut short");
                try {
                    configuration.apply(rest.configuration());
                } catch (IllegalArgumentException | InvalidConfigException e) {
                    log.error("ONOS refuses a part of its configuration", e);
                }
                finish(stores, rest);
            }
        });
    }

    /** An earlier release may have left this file. */
    private synchronized void encryptEarlierState() {
        try {
            if (Files.exists(folder.resolve(BEFORE))) {
                BackupFile earlier = new BackupFile(folder.resolve(BEFORE), release);
                if (earlier.hasSecretsInTheClear()) {
                    earlier.state.stores.replaceAll(cluster.state().secrets()::encrypt);
                    keep(earlier.state);
                }
            }
        } catch (IOException | RuntimeException e) {
            log.warn("{} may hold secrets in the clear: {}", folder.resolve(BEFORE), e.toString());
        }
    }

    private void keep(StateSnapshot before) {
        try {
            write(folder.resolve(BEFORE), before, Collections.emptyIterator());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void requireRunning(Set<String> apps) {
        for (long waited = 0; !running().containsAll(apps); waited += 100) {
            if (waited >= (cluster.isSingle() ? START_MILLIS : CLUSTER_START_MILLIS)) {
                Set<String> failed = Sets.difference(apps, running());
                throw new IllegalStateException(String.join(" and ", failed) + " cannot start on its content");
            }
            Uninterruptibles.sleepUninterruptibly(100, TimeUnit.MILLISECONDS);
        }
    }

    private Set<String> running() {
        return monitored.stream().map(HealthReporter::app).collect(Collectors.toSet());
    }

    private StateSnapshot present(StoreRegistry stores) {
        StateSnapshot state = new StateSnapshot();
        readStores(stores, state);
        configuration.readInto(state);
        return state;
    }

    private static void readStores(StoreRegistry stores, StateSnapshot state) {
        stores.names().forEach(name -> state.stores.put(name, stores.read(name)));
    }

    private void write(Path file, StateSnapshot state, Iterator<AuditRecord> events) throws IOException {
        DurableFiles.replace(
                file, out -> BackupWriter.write(out, release.toString(), System.currentTimeMillis(), state, events));
    }
}
