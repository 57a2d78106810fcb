package org.bulkhead.analyser.fwoffload;

import picocli.CommandLine;

/** The verbs of fwoffload. */
@CommandLine.Command(
        name = "fwoffload",
        description = "Compares offload policies and table sizes.",
        subcommands = OffloadReplayCommand.class)
public final class FwoffloadCommand {}
