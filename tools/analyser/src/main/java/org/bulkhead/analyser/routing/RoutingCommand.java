package org.bulkhead.analyser.routing;

import picocli.CommandLine;

/** The verbs of routing. */
@CommandLine.Command(
        name = "routing",
        description = "Compares ways to route recorded traffic.",
        subcommands = RoutingReplayCommand.class)
public final class RoutingCommand {}
