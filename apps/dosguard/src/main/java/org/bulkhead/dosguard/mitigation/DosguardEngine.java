package org.bulkhead.dosguard.mitigation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import lombok.Getter;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.api.SenderLimits;
import org.bulkhead.dosguard.api.SenderLoad;
import org.bulkhead.dosguard.count.CounterTable;
import org.bulkhead.dosguard.count.HeaderSamples;
import org.bulkhead.dosguard.count.RecentFlows;
import org.bulkhead.dosguard.detector.FairShareDetector;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;
import org.onosproject.net.ConnectPoint;

/**
 * Counts the packet-ins of edge ports and decides what to do about floods. The controller, the replay and the
 * simulation all run this class. It is not thread-safe.
 */
public final class DosguardEngine {
    /** A frame that ONOS cannot parse also costs two stack traces in its log. */
    private static final int UNPARSEABLE_WEIGHT = 5;
    /**
     * Unknown devices become known in a window in which few of them sent little. Forged addresses come in large
     * numbers.
     */
    private static final int MAX_NEW_DEVICES = 4;

    private static final int MAX_NEW_DEVICE_FRAMES = 20;
    /** A flow takes two entries for about 30 s, so a sustained count of 1 stands for up to six. */
    private static final int ENTRIES_PER_COUNT = 8;

    private final FrameHeaders headers = new FrameHeaders();
    private final CounterTable table = new CounterTable();
    private final HeaderSamples samples = new HeaderSamples();
    private final Map<ConnectPoint, EdgePort> ports = new LinkedHashMap<>();
    /** The senders of this window. It has room for all, so that counting never makes it grow. */
    private final ArrayList<Sender> activeSenders = new ArrayList<>();

    private final RecentFlows recent;

    @Getter
    private final MitigationTable mitigations;

    private final Consumer<ClosedWindow> windows;

    @Getter
    private DosguardSettings settings;

    @Getter
    private SenderLimits limits = new SenderLimits();

    private int senders;
    private int crowdedTable;

    private long window;
    private long windowStart;
    private long windowMark;
    private int flows;
    private int lastMaximum;

    /**
     * @param seed a secret for telling flows apart
     * @param lastId the id of the latest incident so far
     * @param changes is given each mitigation that starts, changes or ends
     */
    public DosguardEngine(
            DosguardSettings settings,
            long seed,
            long lastId,
            Consumer<Mitigation> changes,
            Consumer<ClosedWindow> windows) {
        this.settings = settings;
        this.windows = windows;
        recent = new RecentFlows(seed);
        mitigations = new MitigationTable(table, samples, lastId, changes);
        mitigations.settings = settings;
    }

    public EdgePort port(ConnectPoint point) {
        EdgePort port = ports.get(point);
        if (port == null) {
            port = new EdgePort(point, ++senders, LimitMatcher.on(point, limits));
            ports.put(point, port);
            reserveCapacity();
        }
        return port;
    }

    /**
     * Counts a packet-in, and says whether it may go on to the other apps. Allocates only when a window closes or a
     * mitigation changes.
     */
    public boolean admit(EdgePort port, byte[] frame, boolean unparseable, long now) {
        tick(now);
        headers.read(port.id, frame);
        double cost = port.cost(headers, settings);
        if (cost == 0) {
            return true;
        }
        Sender sender = port.sender(headers.sourceMac());
        Mitigation mitigation = sender.mitigation;
        boolean dropped = mitigation != null && mitigation.drops(headers);
        if (dropped) {
            mitigation.arrivals++;
            return mitigation.observed;
        }
        // These two reach the controller whatever rules there are, so each one counts, not only the first.
        boolean broken = unparseable || headers.malformed();
        if (broken || (headers.isIntercepted() || recent.isNew(headers, now)) && !recent.takeAnswer(headers)) {
            sender.cost = cost;
            count(sender, broken ? cost * UNPARSEABLE_WEIGHT : cost, now);
        }
        return true;
    }

    /**
     * The same for a port between switches. Only link discovery is counted there, since no switch passes that on: a
     * flood of it shows that the link is forged.
     */
    public boolean admitFromTrunk(ConnectPoint point, byte[] frame, boolean unparseable, long now) {
        return !headers.read(0, frame).isLinkDiscovery() || admit(port(point), frame, unparseable, now);
    }

    /** Of every known device, and of each port's unknown devices if they have a usual rate. */
    public List<SenderBaseline> baselines() {
        return advancedSenders().stream()
                .map(Sender::baseline)
                .filter(baseline -> baseline.mac != Sender.UNKNOWN_DEVICES || baseline.usualRate > 0)
                .collect(Collectors.toList());
    }

    /** The time since it was taken does not lower it, since nothing was seen meanwhile. */
    public void restore(SenderBaseline baseline, long now) {
        tick(now);
        EdgePort port = port(baseline.port);
        if (port.sender(baseline.mac).mac != baseline.mac) {
            port.admit(new Sender(++senders, port, baseline.mac), now);
            reserveCapacity();
        }
        Sender sender = port.sender(baseline.mac);
        if (sender.mac == baseline.mac) {
            sender.advance(window, settings);
            sender.restore(baseline, settings);
            sender.lastSeen = now;
        }
    }

    /** Closes the window if its time is up. */
    public void tick(long now) {
        if (window == 0 || now - windowStart >= settings.windowMillis || now < windowStart) {
            closeWindow(now);
        }
    }

    /** The size of the smallest table that is nearly full, or 0 if none is. */
    public void setCrowdedTable(int entries) {
        crowdedTable = entries;
    }

    public void configure(DosguardSettings changed, long now) {
        settings = changed;
        mitigations.settings = changed;
        mitigations.liftAll(mitigation -> mitigation.observed != changed.observeOnly, "observeOnly changed", now);
    }

    /** Ends the mitigations on each port whose limits have changed. */
    public void setLimits(SenderLimits changed, long now) {
        limits = changed;
        for (EdgePort port : ports.values()) {
            LimitMatcher[] before = port.limits;
            port.limits = LimitMatcher.on(port.point, changed);
            if (!Arrays.equals(before, port.limits)) {
                mitigations.liftAll(mitigation -> mitigation.sender.port == port, "the limits changed", now);
                port.senders().forEach(sender -> {
                    sender.reset(samples.mark());
                    sender.cost = 1;
                });
            }
        }
    }

    public boolean isUnderPressure() {
        return mitigations.pressure;
    }

    /** Every sender that was ever counted and is still known, the one nearest to its threshold first. */
    public List<SenderLoad> senders() {
        return advancedSenders().stream()
                .filter(sender -> sender.lastSeen != 0)
                .sorted(Comparator.comparingDouble(sender -> -sender.load(settings)))
                .map(sender -> sender.snapshot(settings))
                .collect(Collectors.toList());
    }

    private void count(Sender sender, double weight, long now) {
        sender.advance(window, settings);
        if (sender.frames() == 0) {
            activeSenders.add(sender);
        }
        sender.count(weight, now);
        sender.lastSeen = now;
        flows++;
        table.count(headers);
        samples.add(sender.id, headers, weight);
        recent.expectAnswers(headers);
        mitigations.evaluate(sender, now);
    }

    private void closeWindow(long now) {
        int maximum = table.maximum(FrameField.PORT);
        ClosedWindow closed =
                new ClosedWindow(windowStart, flows, maximum, maximum - lastMaximum, activeSenders, settings);
        for (Sender sender : activeSenders) {
            sender.activeWindows++;
            if (!sender.isKnown() && sender.frames() <= MAX_NEW_DEVICE_FRAMES && !isMitigated(sender)) {
                learnDevices(sender.port, now);
            }
        }
        enforceFairShare(now);
        mitigations.closeWindow(now);
        if (window != 0) {
            windows.accept(closed);
        }
        long start = now - Math.floorMod(now, settings.windowMillis);
        long passed = Math.max(1, (start - windowStart) / settings.windowMillis);
        table.reset();
        window += passed;
        windowStart = start;
        windowMark = samples.mark();
        lastMaximum = passed == 1 ? maximum : 0;
        flows = 0;
        activeSenders.clear();
        reserveCapacity();
    }

    private void reserveCapacity() {
        activeSenders.ensureCapacity(Math.min(senders, ports.size() * (EdgePort.MAX_DEVICES + 1)));
    }

    /** Frames that get past the rules against a flood from unknown devices must not make those devices known. */
    private static boolean isMitigated(Sender unknownDevices) {
        return unknownDevices.mitigation != null && !unknownDevices.mitigation.observed;
    }

    private void learnDevices(EdgePort port, long now) {
        int frames = port.unknownDevices.frames();
        Set<Long> macs = samples.latest(port.id, windowMark, Double.POSITIVE_INFINITY, frames).stream()
                .filter(sample -> sample.has(FrameField.SOURCE_MAC))
                .map(sample -> sample.sourceMac())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        if (macs.size() <= MAX_NEW_DEVICES) {
            macs.forEach(mac -> port.admit(new Sender(++senders, port, mac), now));
        }
    }

    /** Many senders can each stay under their thresholds and still be too much together. */
    private void enforceFairShare(long now) {
        double budget = crowdedTable > 0 ? (double) crowdedTable / ENTRIES_PER_COUNT : Double.POSITIVE_INFINITY;
        if (flows * 1000.0 / settings.windowMillis > settings.networkRate) {
            budget = Math.min(budget, settings.networkRate * DosguardSettings.SUSTAINED_SECONDS);
        }
        mitigations.pressure = Double.isFinite(budget);
        if (mitigations.pressure) {
            FairShareDetector detector = new FairShareDetector(advancedSenders(), budget);
            activeSenders.stream()
                    .filter(sender -> detector.isOverThreshold(Incident.Action.DROP, sender, settings))
                    .forEach(sender -> mitigations.mitigate(sender, Incident.Action.DROP, detector, now));
        }
    }

    private List<Sender> advancedSenders() {
        List<Sender> all = ports.values().stream().flatMap(EdgePort::senders).collect(Collectors.toList());
        all.forEach(sender -> sender.advance(window, settings));
        return all;
    }
}
