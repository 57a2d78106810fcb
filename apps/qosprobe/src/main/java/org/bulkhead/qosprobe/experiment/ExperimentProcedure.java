package org.bulkhead.qosprobe.experiment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.bulkhead.qosprobe.analysis.ProbeVerdict;
import org.bulkhead.qosprobe.analysis.TrialMeasurement;
import org.bulkhead.qosprobe.analysis.TrialStatistics;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.bulkhead.runtime.api.Json;

/** How one experiment is carried out and judged. */
public interface ExperimentProcedure {
    static ExperimentProcedure of(RunPlan request) {
        switch (request.experiment) {
            case METER:
                return new MeterProcedure(request);
            case RULE_DELAY:
                return new RuleDelayProcedure(request);
            case PACKET_IN_DELAY:
                return new PacketInDelayProcedure(request);
            case INSTALL_RATE:
                return new InstallRateProcedure(request);
            case TABLE_CAPACITY:
                return new TableCapacityProcedure(request);
            default:
                return new QueueProcedure(request);
        }
    }

    /** Finds out what the trials need to know, and gives what the run should show of it. */
    default ObjectNode prepare(Testbed testbed) {
        return Json.object();
    }

    TrialMeasurement trial(Testbed testbed);

    ProbeVerdict evaluate(TrialStatistics trials);

    /** What the raw series run over. */
    SeriesAxis axis();

    /** Roughly how long a trial takes, for showing progress. */
    int seconds();
}
