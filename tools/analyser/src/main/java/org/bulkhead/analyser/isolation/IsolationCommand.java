package org.bulkhead.analyser.isolation;

import picocli.CommandLine;

/** The verbs of isolation. */
@CommandLine.Command(name = "isolation", description = "Checks a policy.", subcommands = PolicyCheckCommand.class)
public final class IsolationCommand {}
