package org.bulkhead.qosprobe.run;

import com.google.common.base.Ascii;
import java.util.Optional;
import java.util.OptionalDouble;
import lombok.RequiredArgsConstructor;
import org.bulkhead.qosprobe.analysis.AgentSamples;
import org.bulkhead.qosprobe.analysis.TrialAbortedException;
import org.bulkhead.qosprobe.api.ProbeEndpoint;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.plan.ProbeHost;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;

/** One agent's latest call, and the task that it should be doing. */
@RequiredArgsConstructor
final class ProbeAgent {
    /** An agent calls at least once a second. */
    static final int SILENCE_MILLIS = 10_000;

    final String name;
    private Optional<AgentPoll> latest = Optional.empty();
    private double lastPoll = Double.NEGATIVE_INFINITY;
    private boolean busy;
    private Optional<AgentPoll.Assignment> assignment = Optional.empty();
    private boolean acknowledged;

    synchronized AgentPoll.Reply poll(AgentPoll poll, double now) {
        latest = Optional.of(poll);
        lastPoll = now;
        acknowledged |= report().isPresent();
        return new AgentPoll.Reply(now, busy, assignment);
    }

    synchronized boolean isOnline(double now) {
        return now - lastPoll < SILENCE_MILLIS;
    }

    synchronized Optional<ProbeHost> host(ProbeNetwork network) {
        return latest.flatMap(poll ->
                poll.port.or(() -> network.locate(poll.mac)).map(port -> new ProbeHost(poll.address, poll.mac, port)));
    }

    synchronized void setBusy(boolean busy) {
        this.busy = busy;
    }

    synchronized void assign(ProbeTask task, IpAddress peer, OptionalDouble start) {
        assignment = Optional.of(new AgentPoll.Assignment(task, peer, start));
        acknowledged = false;
    }

    synchronized void withdraw() {
        assignment = Optional.empty();
        acknowledged = false;
    }

    /** Whether it has reported that it has no task, and so sends no traffic. */
    synchronized boolean isIdle() {
        return latest.map(poll -> poll.task.id).isEmpty();
    }

    synchronized boolean isReady() {
        return report().filter(report -> report.ready).isPresent();
    }

    synchronized Optional<AgentSamples> result() {
        return report().map(report -> report.result);
    }

    /** Throws {@link TrialAbortedException} if the task cannot succeed. */
    synchronized void check(double now) {
        if (!isOnline(now)) {
            throw new TrialAbortedException(
                    ProbeFinding.AGENT_LOST, "The agent %s has not called for %d s.", name, SILENCE_MILLIS / 1000);
        }
        if (acknowledged && report().isEmpty()) {
            throw new TrialAbortedException(
                    ProbeFinding.AGENT_LOST, "The agent %s dropped its task, as it does in a restart.", name);
        }
        Optional<String> error = report().map(report -> report.error);
        if (error.isPresent()) {
            String shown = SafeText.printable(Ascii.truncate(error.get(), 300, "..."));
            throw new TrialAbortedException(ProbeFinding.AGENT_FAILED, "The agent %s failed: %s.", name, shown);
        }
    }

    synchronized ProbeEndpoint describe(ProbeNetwork network, double now) {
        return new ProbeEndpoint(
                name,
                isOnline(now),
                busy,
                latest.map(poll -> poll.address),
                latest.map(poll -> poll.mac),
                host(network).map(host -> host.port));
    }

    /** The latest report, unless it is about another task than the assigned one. */
    private Optional<AgentPoll.TaskReport> report() {
        return assignment.flatMap(own -> latest.map(poll -> poll.task).filter(report -> own.task.id.equals(report.id)));
    }
}
