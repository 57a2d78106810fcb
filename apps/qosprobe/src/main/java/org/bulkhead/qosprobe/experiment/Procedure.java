package org.bulkhead.qosprobe.experiment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.bulkhead.qosprobe.analysis.Trial;
import org.bulkhead.qosprobe.analysis.Trials;
import org.bulkhead.qosprobe.analysis.Verdict;
import org.bulkhead.qosprobe.plan.Request;
import org.bulkhead.runtime.api.Json;

/** How one experiment is carried out and judged. */
public interface Procedure {
    static Procedure of(Request request) {
        switch (request.experiment) {
            case METER:
                return new MeterProcedure(request);
            case RULE_DELAY:
                return new RuleDelay(request);
            case PACKET_IN_DELAY:
                return new PacketInDelay(request);
            case INSTALL_RATE:
                return new InstallRate(request);
            case TABLE_CAPACITY:
                return new TableCapacity(request);
            default:
                return new QueueProcedure(request);
        }
    }

    /** Finds out what the trials need to know, and gives what the run should show of it. */
    default ObjectNode prepare(Rig rig) {
        return Json.object();
    }

    Trial trial(Rig rig);

    Verdict judge(Trials trials);

    /** What the raw series run over. */
    Axis axis();

    /** Roughly how long a trial takes, for showing progress. */
    int seconds();
}
