package org.bulkhead.qosprobe.experiment;

import java.util.Optional;
import org.bulkhead.qosprobe.analysis.TrialMeasurement;
import org.bulkhead.qosprobe.analysis.TrialStatistics;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.api.QueueSelectionResult;
import org.bulkhead.qosprobe.api.SeriesAxis;
import org.bulkhead.qosprobe.plan.RunPlan;

/** How one experiment is carried out and evaluated. */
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

    /** Runs once before the trials. An experiment with queues returns how a queue is selected. */
    default Optional<QueueSelectionResult> prepare(Testbed testbed) {
        return Optional.empty();
    }

    TrialMeasurement trial(Testbed testbed);

    ProbeVerdict evaluate(TrialStatistics trials);

    /** The horizontal axis of the raw series. */
    SeriesAxis axis();

    /** Roughly how long a trial takes, for showing progress. */
    int seconds();
}
