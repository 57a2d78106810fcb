package org.bulkhead.qosprobe.run;

import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.qosprobe.api.ProbeEndpoint;
import org.bulkhead.qosprobe.api.ProbeEvent;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeLimits;
import org.bulkhead.qosprobe.api.ProbeListener;
import org.bulkhead.qosprobe.api.ProbeProfile;
import org.bulkhead.qosprobe.api.ProbeRequest;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.api.QosprobeStatus;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.southbound.api.SwitchProfile;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.onosproject.net.DeviceId;

/** The service for operators and other apps. It applies the limits, and records and publishes each change. */
@RequiredArgsConstructor
public final class DefaultQosprobeService implements QosprobeService, SwitchProfileService {
    private final ProbeNetwork network;
    private final ProbeAgents agents;
    private final RunScheduler scheduler;
    private final RunStore store;
    private final AuditLog audit;
    private final EventPublisher<ProbeEvent, ProbeListener> events;
    private volatile ProbeLimits limits = ProbeLimits.DEFAULT;
    private volatile List<String> warnings = List.of();

    /** Bad properties change nothing, and show in the status. */
    public void configure(Map<String, String> properties) {
        try {
            limits = ProbeLimits.read(UserInput.of(properties));
            warnings = List.of();
        } catch (ApiException e) {
            warnings = List.of("qosprobe ignores its settings: " + e.getMessage());
        }
    }

    @Override
    public QosprobeStatus status() {
        return new QosprobeStatus(scheduler.running(), limits, warnings);
    }

    @Override
    public AgentTokens agentTokens() {
        return agents.tokens;
    }

    @Override
    public List<ProbeEndpoint> endpoints() {
        return agents.endpoints(network);
    }

    @Override
    public ProbeRun start(ProbeRequest request, Actor actor) {
        ProbeRun run = scheduler.start(new RunPlan(request, limits), actor, this::publish);
        String what = "started run " + run.id + ", " + run.experiment + " on " + run.port;
        audit.record(AuditEvent.change("probe-started", actor, what)
                .with("run", run.id)
                .whenStored(store.stored()));
        return run;
    }

    @Override
    public ProbeRun cancel(String id, Actor actor) {
        ProbeRun run = run(id);
        ProbeVerdict why = ProbeFinding.CANCELLED.because("It was cancelled by %s.", SafeText.printable(actor.name));
        if (!scheduler.abort(Long.parseLong(run.id), why)) {
            throw ApiException.conflict("id: run " + id + " has ended already");
        }
        audit.record(AuditEvent.change("probe-cancelled", actor, "cancelled run " + id)
                .with("run", id));
        return run;
    }

    @Override
    public List<ProbeRun> runs() {
        return scheduler.list();
    }

    @Override
    public Optional<ProbeRun> findRun(String id) {
        return Optional.ofNullable(Longs.tryParse(id))
                .flatMap(number -> scheduler.findActive(number).or(() -> store.withSeries(number)));
    }

    @Override
    public List<ProbeProfile> profiles() {
        return store.profiles().keySet().stream()
                .flatMap(device -> findProfile(device).stream())
                .collect(Collectors.toList());
    }

    @Override
    public ProbeProfile forgetProfile(String device, Actor actor) {
        ProbeProfile profile = profile(device);
        store.forget(profile.device);
        events.publish(() -> new ProbeEvent(ProbeEvent.Type.PROFILE_REMOVED, profile));
        audit.record(AuditEvent.change("profile-forgotten", actor, "forgot the profile of " + profile.device)
                .with("device", profile.device)
                .whenStored(store.stored()));
        store.flush();
        return profile;
    }

    @Override
    public Optional<SwitchProfile> profileOf(DeviceId device) {
        return Optional.ofNullable(store.profiles().get(device))
                .map(results -> results.conclusion(network.make(device)));
    }

    @Override
    public void addListener(ProbeListener listener) {
        events.addListener(listener);
    }

    @Override
    public void removeListener(ProbeListener listener) {
        events.removeListener(listener);
    }

    private Optional<ProbeProfile> findProfile(DeviceId device) {
        return Optional.ofNullable(store.profiles().get(device))
                .map(results -> results.toProfile(device, network.name(device), network.make(device)));
    }

    private void publish(ProbeRun run) {
        events.publish(
                () -> new ProbeEvent(run.hasEnded() ? ProbeEvent.Type.RUN_ENDED : ProbeEvent.Type.RUN_STARTED, run));
        findProfile(run.device)
                .filter(profile -> profile.results.contains(run))
                .ifPresent(profile -> events.publish(() -> new ProbeEvent(ProbeEvent.Type.PROFILE_UPDATED, profile)));
    }
}
