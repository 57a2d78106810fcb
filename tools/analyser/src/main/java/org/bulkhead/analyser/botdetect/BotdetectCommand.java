package org.bulkhead.analyser.botdetect;

import picocli.CommandLine;

/** The verbs of botdetect. */
@CommandLine.Command(
        name = "botdetect",
        description = "Finds bots in recorded traffic.",
        subcommands = {BotReplayCommand.class, BotTrainCommand.class})
public final class BotdetectCommand {}
