package org.bulkhead.analyser.botdetect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.bulkhead.analyser.CommandOutput;
import org.bulkhead.botdetect.api.FlowModel;
import org.bulkhead.botdetect.detect.BotDetector;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.DurableFiles;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;
import picocli.CommandLine;

@CommandLine.Command(name = "train", description = "Trains the neural network on traces in which the bots are known.")
final class BotTrainCommand implements Runnable {
    @CommandLine.Option(
            names = "--bot",
            paramLabel = "ADDRESS=TRACE",
            required = true,
            description = "A trace, and a bot in it. Only that host's flows are used. Repeatable.")
    private List<String> bots;

    @CommandLine.Option(
            names = "--benign",
            paramLabel = "TRACE",
            required = true,
            description = "A trace without bots. Repeatable.")
    private List<Path> benign;

    @CommandLine.Option(
            names = "--output",
            paramLabel = "FILE",
            required = true,
            description = "Where to write the model.")
    private Path file;

    @CommandLine.Mixin
    private CommandOutput output;

    @Override
    public void run() {
        FlowModelTrainer trainer = new FlowModelTrainer();
        for (String bot : bots) {
            String[] parts = bot.split("=", 2);
            if (parts.length < 2) {
                throw UserInput.named("--bot", bot).isNot("ADDRESS=TRACE");
            }
            IpAddress address = Addresses.address(UserInput.named("--bot", parts[0]));
            long before = trainer.bots.count;
            read(List.of(Path.of(parts[1])), flow -> flow.source.equals(address), trainer.bots);
            if (trainer.bots.count == before) {
                throw ApiException.invalid("--bot", address + " opens no TCP or UDP flow in " + parts[1]);
            }
        }
        read(benign, flow -> true, trainer.benign);
        if (Math.min(trainer.bots.count, trainer.benign.count) < FlowModelTrainer.LEAST_EXAMPLES) {
            throw ApiException.invalid(
                    "traces",
                    "there are " + trainer.bots.count + " flows of bots and " + trainer.benign.count
                            + " others, and each needs " + FlowModelTrainer.LEAST_EXAMPLES);
        }
        FlowModel model = trainer.train();
        try {
            DurableFiles.replace(
                    file, out -> out.write(Json.tree(model).toString().getBytes(UTF_8)));
        } catch (IOException e) {
            throw ApiException.invalid("--output", file + " cannot be written: " + e);
        }
        output.print(
                Json.object().put("botFlows", trainer.bots.count).put("benignFlows", trainer.benign.count),
                List.of("Wrote " + file + ", " + model.description));
    }

    private void read(List<Path> files, Predicate<FlowRecord> wanted, FlowModelTrainer.Examples examples) {
        FlowAssembler.read(files, new BotDetector(), flow -> {
                    if (BotDetector.isExamined(flow) && wanted.test(flow)) {
                        examples.add(flow);
                    }
                })
                .forEach(warning -> output.note("warning: " + warning));
    }
}
