package org.bulkhead.fwoffload.onos;

import com.google.common.collect.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.InspectedConnection;
import org.bulkhead.fwoffload.tracking.TrackerQueries;
import org.bulkhead.net.api.FlowArchive;
import org.bulkhead.runtime.api.Lifecycle;

/** Moves the records of ended connections into telemetry's history, while that runs, and reads them from both places. */
@RequiredArgsConstructor
public final class EndedConnections {
    private static final String KIND = "fwoffload";
    /** Until then, a removed rule's last counts may still come. */
    private static final long SETTLE_MILLIS = 12_000;

    private static final long ARCHIVE_MILLIS = 2_000;

    private final TrackerLoop loop;
    /** Gives null while telemetry is not running. */
    private final Supplier<FlowArchive> archive;

    /** Until {@code running} is closed, when the rest goes too. */
    public void start(Lifecycle running) {
        running.own(() -> archiveEndedBy(loop.now()));
        Lifecycle.repeat(
                running.thread("bulkhead-fwoffload-archive"),
                () -> archiveEndedBy(loop.now() - SETTLE_MILLIS),
                ARCHIVE_MILLIS);
    }

    /** Newest first. One that was taken for ended, and went on, is listed as of its last end. */
    Stream<InspectedConnection> list() {
        List<InspectedConnection> recent = loop.query(TrackerQueries::records);
        Stream<InspectedConnection> older = Optional.ofNullable(archive.get())
                .map(history -> history.read(KIND, InspectedConnection.class))
                .orElseGet(Stream::empty);
        Set<List<Object>> listed = new HashSet<>();
        return Stream.concat(recent.stream(), older).filter(each -> listed.add(List.of(each.id, each.started)));
    }

    private void archiveEndedBy(long time) {
        FlowArchive history = archive.get();
        if (history != null) {
            List<InspectedConnection> settled = loop.query(TrackerQueries::records).stream()
                    .filter(each -> each.ended <= time)
                    .collect(Collectors.toList());
            if (!settled.isEmpty()) {
                history.add(KIND, Lists.reverse(settled));
                loop.post((tracker, now) -> tracker.markArchived(time));
            }
        }
    }
}
