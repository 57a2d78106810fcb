package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Completion;
import org.bulkhead.northbound.api.ShellCommand;

/** A command whose arguments name one connection. */
public abstract class ConnectionCommand extends ShellCommand {
    @Argument(index = 0, name = "protocol", description = "tcp or udp", required = true)
    @Completion(ConnectionCompleter.class)
    private String protocol;

    @Argument(index = 1, name = "source", description = "The client's address", required = true)
    @Completion(ConnectionCompleter.class)
    private String source;

    @Argument(index = 2, name = "sourcePort", description = "The client's port", required = true)
    @Completion(ConnectionCompleter.class)
    private String sourcePort;

    @Argument(index = 3, name = "destination", description = "The service's address", required = true)
    @Completion(ConnectionCompleter.class)
    private String destination;

    @Argument(index = 4, name = "destinationPort", description = "The service's port", required = true)
    @Completion(ConnectionCompleter.class)
    private String destinationPort;
}
