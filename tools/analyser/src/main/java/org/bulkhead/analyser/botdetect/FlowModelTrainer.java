package org.bulkhead.analyser.botdetect;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.botdetect.api.FlowModel;
import org.bulkhead.isolation.forecast.DenseNetworks;
import org.bulkhead.net.api.FlowRecord;
import org.ojalgo.ann.ArtificialNeuralNetwork;
import org.ojalgo.ann.ArtificialNeuralNetwork.Activator;
import org.ojalgo.ann.NetworkTrainer;
import org.ojalgo.array.ArrayR064;

/** Trains the neural network. The same flows always give the same weights. */
final class FlowModelTrainer {
    static final int LEAST_EXAMPLES = 100;
    private static final int MAX_EXAMPLES = 100_000;
    private static final int UNITS = 16;
    private static final int STEPS = 200_000;
    private static final double RATE = 0.02;

    private final Random random = new Random(1);
    final Examples bots = new Examples();
    final Examples benign = new Examples();

    /** A uniform sample of the flows of one class. */
    final class Examples {
        private final List<double[]> kept = new ArrayList<>();
        long count;

        void add(FlowRecord flow) {
            count++;
            if (kept.size() < MAX_EXAMPLES) {
                kept.add(FlowModel.features(flow));
            } else if (random.nextDouble() * count < MAX_EXAMPLES) {
                kept.set(random.nextInt(MAX_EXAMPLES), FlowModel.features(flow));
            }
        }
    }

    FlowModel train() {
        ArtificialNeuralNetwork network = ArtificialNeuralNetwork.builder(FlowModel.FEATURES)
                .layer(UNITS, Activator.RELU)
                .layer(1, Activator.SIGMOID)
                .get();
        NetworkTrainer trainer = DenseNetworks.seededTrainer(network, random).rate(RATE);
        // The classes take turns, so that the larger does not drown the other.
        for (int step = 0; step < STEPS; step++) {
            List<double[]> examples = (step % 2 == 0 ? benign : bots).kept;
            trainer.train(
                    ArrayR064.wrap(examples.get(random.nextInt(examples.size()))),
                    ArrayR064.wrap(new double[] {step % 2}));
        }
        FlowModel model = new FlowModel();
        model.description = "trained on " + bots.count + " flows of bots and " + benign.count + " others";
        model.hidden = IntStream.range(0, UNITS)
                .mapToObj(unit -> weights(network, 0, FlowModel.FEATURES, unit))
                .collect(Collectors.toList());
        model.output = weights(network, 1, UNITS, 0);
        return model;
    }

    private static double[] weights(ArtificialNeuralNetwork network, int layer, int inputs, int output) {
        return IntStream.rangeClosed(0, inputs)
                .mapToDouble(input ->
                        input < inputs ? network.getWeight(layer, input, output) : network.getBias(layer, output))
                .toArray();
    }
}
