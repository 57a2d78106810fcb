package org.bulkhead.sizing.api;

import java.util.List;
import java.util.Optional;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;

/** sizing, as REST, the shell and agents use it. A change returns once it is stored and in the audit log. Calls may wait. */
public interface SizingService {
    SizingStatus status();

    /** Those whose agents are reporting. */
    List<InstanceStatus> instances();

    List<ProfileSummary> profiles();

    FunctionProfile profile(String name);

    /** The 95th percentile in milliseconds. Refuses a point outside what was measured, and one that saturates the function. */
    Estimate predict(String name, WorkingPoint point);

    /** Refuses to replace one. */
    ProfileSummary importProfile(String name, FunctionProfile profile, Actor actor);

    /** Also its run. Refused while a chain uses it. */
    ProfileSummary removeProfile(String name, Actor actor);

    List<ProfilingRun> runs();

    ProfilingRun startRun(ProfilingRequest request, Actor actor);

    /** Its samples stay. */
    ProfilingRun cancelRun(String profile, Actor actor);

    ProfilingRun resumeRun(String profile, Actor actor);

    List<ChainStatus> chains();

    ChainStatus setChain(String name, ServiceChain chain, Actor actor);

    /** Its quotas stay as they are, and the firewalls that it drained are put back. */
    ChainStatus removeChain(String name, Actor actor);

    /** For this workload, or else the measured one. */
    Recommendation recommend(String chain, Optional<Workload> workload);

    /** Applies what {@link #recommend} gives. */
    Recommendation apply(String chain, Optional<Workload> workload, Actor actor);

    SizingReport.SizingReply report(SizingReport report, Actor agent);

    AgentTokens agents();
}
