package org.bulkhead.northbound.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.bulkhead.northbound.api.CommandSet;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.osgi.DefaultServiceDirectory;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Runs commands and completers on the leader, as the user who typed them and with the files of that user's node. */
@Component(
        immediate = true,
        service = {})
public final class CommandRelay {
    private static final String RUN = "shell";
    private static final String COMPLETE = "completion";
    private static final int MAX_FILE_BYTES = 64 << 20;
    private static final Duration RPC_TIMEOUT = Duration.ofMinutes(10);

    @Reference
    ClusterRuntime cluster;

    @Reference
    volatile List<CommandSet> offered;

    private final Lifecycle running = new Lifecycle();

    @Activate
    void activate() {
        if (!cluster.isSingle()) {
            running.own(cluster.rpc().serve(RUN, request -> run(request.head(RelayedCommand.class))));
            running.own(cluster.rpc().serve(COMPLETE, request -> {
                RelayedCommand typed = request.head(RelayedCommand.class);
                return ClusterMessage.of(
                        typed.bind(offered, ChoicesCompleter.class).choicesHere(typed.words));
            }));
        }
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    /** The way to the leader, unless this node leads. */
    public static Optional<ClusterRpc> leader() {
        ClusterRuntime cluster = DefaultServiceDirectory.getService(ClusterRuntime.class);
        return cluster.term().isCurrent() ? Optional.empty() : Optional.of(cluster.rpc());
    }

    public static List<String> complete(ClusterRpc rpc, ChoicesCompleter completer, List<String> words) {
        ClusterMessage request = ClusterMessage.of(RelayedCommand.of(completer, words));
        return List.of(rpc.callLeader(COMPLETE, request, Duration.ofSeconds(5)).head(String[].class));
    }

    /** A command that opens a file is stopped there, and run again with that file enclosed. */
    public static void send(ClusterRpc rpc, ShellCommand command) {
        RelayedCommand request = RelayedCommand.of(command, List.of());
        ClusterMessage message;
        RelayedCommand.Reply reply;
        do {
            message = rpc.callLeader(RUN, ClusterMessage.of(request), RPC_TIMEOUT);
            reply = message.head(RelayedCommand.Reply.class);
            reply.missingFile.ifPresent(file -> request.files.put(file, read(file)));
        } while (reply.missingFile.isPresent());
        PrintStream out = ShellUser.current().out();
        out.write(message.body, 0, message.body.length);
        out.flush();
        if (reply.failure.isPresent()) {
            throw ApiException.conflict(reply.failure.get());
        }
    }

    private static byte[] read(String file) {
        try (InputStream stream = ShellUser.current().open(file)) {
            byte[] content = stream.readNBytes(MAX_FILE_BYTES + 1);
            if (content.length > MAX_FILE_BYTES) {
                throw ApiException.tooLarge("file: larger than the limit of " + MAX_FILE_BYTES + " bytes");
            }
            return content;
        } catch (IOException e) {
            throw ApiException.invalid("file", SafeText.quoted(file) + " cannot be read: " + e.getMessage());
        }
    }

    private ClusterMessage run(RelayedCommand request) {
        RemoteUser user = new RemoteUser(request);
        Optional<String> failure = Optional.empty();
        ShellUser.RELAYED.set(user);
        try {
            request.bind(offered, ShellCommand.class).runHere();
        } catch (ApiException e) {
            failure = Optional.of(e.getMessage());
        } finally {
            ShellUser.RELAYED.remove();
        }
        return ClusterMessage.of(new RelayedCommand.Reply(user.missingFile, failure), user.printed.toByteArray());
    }

    @RequiredArgsConstructor
    private static final class RemoteUser extends ShellUser {
        final RelayedCommand request;
        final ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Optional<String> missingFile = Optional.empty();

        @Override
        public Operator operator() {
            return request.operator;
        }

        @Override
        public InputStream open(String file) {
            if (!request.files.containsKey(file)) {
                missingFile = Optional.of(file);
                throw ApiException.invalid("file", "has not been sent");
            }
            return new ByteArrayInputStream(request.files.get(file));
        }

        @Override
        public PrintStream out() {
            return new PrintStream(printed, true, UTF_8);
        }

        @Override
        public PrintStream progress() {
            return new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        }
    }
}
