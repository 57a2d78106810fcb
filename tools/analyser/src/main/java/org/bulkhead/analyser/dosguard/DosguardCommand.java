package org.bulkhead.analyser.dosguard;

import picocli.CommandLine;

/** The verbs of dosguard. */
@CommandLine.Command(
        name = "dosguard",
        description = "Chooses and tries thresholds against floods of new flows.",
        subcommands = {ThresholdPlanCommand.class, DosguardReplayCommand.class})
public final class DosguardCommand {}
