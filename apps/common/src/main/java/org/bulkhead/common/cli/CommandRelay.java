package org.bulkhead.common.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.Text;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.cluster.Cluster;
import org.bulkhead.common.cluster.Letter;
import org.bulkhead.common.cluster.NodeLocal;
import org.bulkhead.common.cluster.Peers;
import org.bulkhead.common.json.Json;
import org.onlab.osgi.DefaultServiceDirectory;
import org.osgi.framework.BundleContext;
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
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    @Reference
    Cluster cluster;

    private final Teardown running = new Teardown();

    @Activate
    void activate(BundleContext bundles) {
        if (cluster.isSingle()) {
            return;
        }
        running.own(cluster.peers()
                .answer(RUN, typed -> run(Replicas.make(bundles, typed.head, ShellCommand.class), typed.head)));
        running.own(cluster.peers().answer(COMPLETE, typed -> {
            ChoicesCompleter completer = Replicas.make(bundles, typed.head, ChoicesCompleter.class);
            return new Letter(Json.strings(completer.choicesHere(texts(typed.head.path("words")))));
        }));
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    /** The way to the leader, unless the command or completer is to run on this node. */
    static Optional<Peers> wayFor(Object action) {
        Cluster cluster = DefaultServiceDirectory.getService(Cluster.class);
        boolean here = cluster.term().isCurrent() || action.getClass().isAnnotationPresent(NodeLocal.class);
        return here ? Optional.empty() : Optional.of(cluster.peers());
    }

    static List<String> complete(Peers peers, ChoicesCompleter completer, List<String> words) {
        JsonNode typed = Replicas.describe(completer).set("words", Json.strings(words));
        return texts(peers.askLeader(COMPLETE, new Letter(typed), Duration.ofSeconds(5)).head);
    }

    /** A command that opens a file is stopped there, and run again with that file enclosed. */
    static void send(Peers peers, ShellCommand command) {
        Caller caller = Caller.CURRENT.get();
        ObjectNode typed = Replicas.describe(command);
        caller.admin().ifPresent(admin -> typed.put("admin", admin.name).put("from", admin.from));
        ObjectNode files = typed.putObject("files");
        Letter answer = peers.askLeader(RUN, new Letter(typed), PATIENCE);
        while (answer.head.has("wants")) {
            String file = answer.head.get("wants").asText();
            files.put(file, read(file));
            answer = peers.askLeader(RUN, new Letter(typed), PATIENCE);
        }
        caller.out().write(answer.body, 0, answer.body.length);
        caller.out().flush();
        if (answer.head.has("failure")) {
            throw Problem.conflict(answer.head.get("failure").asText());
        }
    }

    private static List<String> texts(JsonNode array) {
        List<String> texts = new ArrayList<>();
        array.forEach(item -> texts.add(item.asText()));
        return texts;
    }

    private static byte[] read(String file) {
        try (InputStream stream = ShellCommand.open(file)) {
            byte[] content = stream.readNBytes(MAX_FILE_BYTES + 1);
            if (content.length > MAX_FILE_BYTES) {
                throw Problem.tooLarge("file: larger than the limit of " + MAX_FILE_BYTES + " bytes");
            }
            return content;
        } catch (IOException e) {
            throw Problem.invalid("file", Text.quoted(file) + " cannot be read: " + e.getMessage());
        }
    }

    private static Letter run(ShellCommand command, JsonNode typed) {
        Remote caller = new Remote(typed);
        ObjectNode answer = Json.object();
        Caller.CURRENT.set(caller);
        try {
            command.runHere();
        } catch (FileWanted e) {
            answer.put("wants", e.getMessage());
        } catch (Problem e) {
            answer.put("failure", e.getMessage());
        } finally {
            Caller.CURRENT.remove();
        }
        return new Letter(answer, caller.printed.toByteArray());
    }

    private static final class Remote extends Caller {
        final ByteArrayOutputStream printed = new ByteArrayOutputStream();
        private final PrintStream out = new PrintStream(printed, true, UTF_8);
        private final JsonNode typed;

        Remote(JsonNode typed) {
            this.typed = typed;
        }

        @Override
        Optional<Actor> admin() {
            return Optional.ofNullable(typed.get("admin"))
                    .map(name -> new Actor(name.asText(), typed.get("from").asText()));
        }

        @Override
        InputStream open(String file) throws IOException {
            JsonNode content = typed.get("files").get(file);
            if (content == null) {
                throw new FileWanted(file);
            }
            return new ByteArrayInputStream(content.binaryValue());
        }

        @Override
        PrintStream out() {
            return out;
        }

        @Override
        PrintStream progress() {
            return new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        }
    }

    private static final class FileWanted extends RuntimeException {
        private static final long serialVersionUID = 1L;

        FileWanted(String file) {
            super(file);
        }
    }
}
