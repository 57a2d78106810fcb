package org.bulkhead.analyser.botdetect;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.analyser.CommandOutput;
import org.bulkhead.botdetect.api.FlowModel;
import org.bulkhead.botdetect.api.HostVerdict;
import org.bulkhead.botdetect.detect.BotDetector;
import org.bulkhead.botdetect.detect.EvidenceCorrelator;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import picocli.CommandLine;

@CommandLine.Command(name = "replay", description = "Lists the hosts that are bots or suspects, with the evidence.")
final class BotReplayCommand implements Runnable {
    @CommandLine.Parameters(
            paramLabel = "TRACE",
            arity = "1..*",
            description = "Captures or flow logs of one network; may be gzipped.")
    private List<Path> files;

    @CommandLine.Option(
            names = "--network",
            paramLabel = "PREFIX",
            description =
                    "The site's addresses; repeatable. By default, the hosts that have a private address or use DNS.")
    private List<String> networks = new ArrayList<>();

    @CommandLine.Option(
            names = "--model",
            paramLabel = "FILE",
            description = "Also use a neural network that `train` has written.")
    private Path model;

    @CommandLine.Mixin
    private CommandOutput output;

    @RequiredArgsConstructor
    static final class BotReport {
        final long flows;
        final List<HostVerdict> hosts;
        final List<String> warnings;
    }

    @Override
    public void run() {
        BotDetector detector = new BotDetector()
                .networks(networks.stream()
                        .map(text -> Addresses.prefix(UserInput.named("--network", text)))
                        .collect(Collectors.toList()))
                .model(Optional.ofNullable(model).map(BotReplayCommand::readModel));
        AtomicLong flows = new AtomicLong();
        // A trace does not say where its packets came in, and a replay quarantines nobody. So it is taken at its word.
        List<String> warnings = FlowAssembler.read(files, detector, flow -> {
            detector.onFlow(flow, true);
            flows.incrementAndGet();
        });
        detector.finish();
        warnings.forEach(warning -> output.note("warning: " + warning));
        BotReport report = new BotReport(flows.get(), EvidenceCorrelator.verdicts(detector.evidence()), warnings);
        List<String> lines = new ArrayList<>(List.of("flows: " + flows + "  hosts found: " + report.hosts.size()));
        for (HostVerdict host : report.hosts) {
            lines.addAll(List.of("", host.address + " is a " + host.verdict));
            host.evidence.forEach(evidence -> lines.add("  " + evidence.detector + ": " + evidence.text));
        }
        output.print(Json.tree(report), lines);
    }

    private static FlowModel readModel(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return UserInput.of(Json.read(in, RestResource.MAX_BODY_BYTES)).as(FlowModel.class);
        } catch (IOException e) {
            throw ApiException.invalid("--model", file + " cannot be read: " + e);
        } catch (ApiException e) {
            throw ApiException.invalid("--model", file + " is not a model: " + e.getMessage());
        }
    }
}
