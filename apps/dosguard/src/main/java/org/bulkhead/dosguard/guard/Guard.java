package org.bulkhead.dosguard.guard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.bulkhead.dosguard.count.CounterTable;
import org.bulkhead.dosguard.count.Field;
import org.bulkhead.dosguard.count.Headers;
import org.bulkhead.dosguard.count.RecentFlows;
import org.bulkhead.dosguard.count.Samples;
import org.onosproject.net.ConnectPoint;

/**
 * Counts the packet-ins of edge ports and decides what to do about floods. The controller, the replay and the
 * simulation all run this class. It is not thread-safe.
 */
public final class Guard {
    /** A frame that ONOS cannot parse also costs two stack traces in its log. */
    private static final int UNPARSEABLE_WEIGHT = 5;
    /** Strangers become known in a window in which few of them sent little. Made-up addresses come in crowds. */
    private static final int CALM_STRANGERS = 4;

    private static final int CALM_FRAMES = 20;
    /** However short a table runs, a sender with no more than this sustained count is left alone. */
    private static final int LEAST_SHARE = 30;
    /** A flow takes two entries for about 30 s, so a sustained count of 1 stands for up to six. */
    private static final int ENTRIES_PER_COUNT = 8;

    private final Headers headers = new Headers();
    private final CounterTable table = new CounterTable();
    private final Samples samples = new Samples();
    private final Map<ConnectPoint, EdgePort> ports = new LinkedHashMap<>();
    /** The senders of this window. It has room for all, so that counting never makes it grow. */
    private final ArrayList<Sender> heard = new ArrayList<>();

    private final RecentFlows recent;
    private final Mitigations mitigations;
    private final Consumer<Window> windows;
    private Settings settings;
    private List<Limit> limits = List.of();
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
     * @param changes hears of each mitigation that starts, changes or ends
     */
    public Guard(Settings settings, long seed, long lastId, Consumer<Mitigation> changes, Consumer<Window> windows) {
        this.settings = settings;
        this.windows = windows;
        recent = new RecentFlows(seed);
        mitigations = new Mitigations(table, samples, lastId, changes);
        mitigations.settings = settings;
    }

    public EdgePort port(ConnectPoint point) {
        EdgePort port = ports.get(point);
        if (port == null) {
            port = new EdgePort(point, ++senders, Limit.on(point, limits));
            ports.put(point, port);
            makeRoom();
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
        boolean broken = unparseable || headers.isMalformed();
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

    /** Of every known device, and of strangers who have a usual rate. */
    public List<Baseline> baselines() {
        return advancedSenders().stream()
                .map(Sender::baseline)
                .filter(baseline -> baseline.mac != Sender.STRANGERS || baseline.usualRate > 0)
                .collect(Collectors.toList());
    }

    /** The time since it was taken does not lower it, since nothing was seen meanwhile. */
    public void restore(Baseline baseline, long now) {
        tick(now);
        EdgePort port = port(baseline.port);
        if (port.sender(baseline.mac).mac != baseline.mac) {
            port.admit(new Sender(++senders, port, baseline.mac), now);
            makeRoom();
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

    public void configure(Settings changed, long now) {
        settings = changed;
        mitigations.settings = changed;
        mitigations.liftAll(mitigation -> mitigation.observed != changed.observeOnly, "observeOnly changed", now);
    }

    /** Mitigations on a port whose limits have changed were judged by the old ones, and end. */
    public void setLimits(List<Limit> changed, long now) {
        limits = changed;
        for (EdgePort port : ports.values()) {
            JsonNode before = Limit.toJson(List.of(port.limits));
            port.limits = Limit.on(port.point, changed);
            if (!before.equals(Limit.toJson(List.of(port.limits)))) {
                mitigations.liftAll(mitigation -> mitigation.sender.port == port, "the limits changed", now);
                port.senders().forEach(sender -> sender.forget(samples.mark()));
            }
        }
    }

    public Settings settings() {
        return settings;
    }

    public List<Limit> limits() {
        return limits;
    }

    public Mitigations mitigations() {
        return mitigations;
    }

    public boolean isUnderPressure() {
        return mitigations.pressure;
    }

    /** Every sender that was ever counted and is still known, the one nearest to its threshold first. */
    public List<ObjectNode> senders() {
        return advancedSenders().stream()
                .filter(sender -> sender.lastSeen != 0)
                .sorted(Comparator.comparingDouble(sender -> -sender.load(settings)))
                .map(sender -> sender.toJson(settings))
                .collect(Collectors.toList());
    }

    private void count(Sender sender, double weight, long now) {
        sender.advance(window, settings);
        if (sender.frames() == 0) {
            heard.add(sender);
        }
        sender.count(weight, now);
        flows++;
        table.count(headers);
        samples.add(sender.id, headers, weight);
        recent.expectAnswers(headers);
        mitigations.judge(sender, now);
    }

    private void closeWindow(long now) {
        int maximum = table.maximum(Field.PORT);
        Window closed = new Window(windowStart, flows, maximum, maximum - lastMaximum, heard, settings);
        for (Sender sender : heard) {
            sender.activeWindows++;
            if (!sender.isKnown() && sender.frames() <= CALM_FRAMES && !isWalledOff(sender)) {
                meetStrangers(sender.port, now);
            }
        }
        shareOut(now);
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
        heard.clear();
        makeRoom();
    }

    private void makeRoom() {
        heard.ensureCapacity(Math.min(senders, ports.size() * (EdgePort.MAX_DEVICES + 1)));
    }

    /** What slips past the rules of a flood from strangers must not make any of them known. */
    private static boolean isWalledOff(Sender strangers) {
        return strangers.mitigation != null && !strangers.mitigation.observed;
    }

    private void meetStrangers(EdgePort port, long now) {
        int frames = port.strangers.frames();
        Set<Long> macs = samples.latest(port.id, windowMark, Double.POSITIVE_INFINITY, frames).stream()
                .filter(sample -> sample.has(Field.SOURCE_MAC))
                .map(sample -> sample.sourceMac())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        if (macs.size() <= CALM_STRANGERS) {
            macs.forEach(mac -> port.admit(new Sender(++senders, port, mac), now));
        }
    }

    /** Many senders can each stay under their thresholds and still be too much together. */
    private void shareOut(long now) {
        double budget = crowdedTable > 0 ? (double) crowdedTable / ENTRIES_PER_COUNT : Double.POSITIVE_INFINITY;
        if (flows * 1000.0 / settings.windowMillis > settings.networkRate) {
            budget = Math.min(budget, settings.networkRate * Settings.SUSTAINED_SECONDS);
        }
        mitigations.pressure = Double.isFinite(budget);
        if (mitigations.pressure) {
            double[] demands =
                    advancedSenders().stream().mapToDouble(Sender::sustained).toArray();
            double share = Math.max(LEAST_SHARE, FairShare.of(demands, budget));
            heard.stream()
                    .filter(sender -> sender.sustained() > share)
                    .forEach(sender -> mitigations.overShare(sender, share, now));
        }
    }

    private List<Sender> advancedSenders() {
        List<Sender> all = ports.values().stream().flatMap(EdgePort::senders).collect(Collectors.toList());
        all.forEach(sender -> sender.advance(window, settings));
        return all;
    }
}
