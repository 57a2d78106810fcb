package org.bulkhead.analyser.sizing;

import picocli.CommandLine;

/** The verbs of sizing. */
@CommandLine.Command(
        name = "sizing",
        description = "Models a network function from its measurements.",
        subcommands = SizingFitCommand.class)
public final class SizingCommand {}
