package org.bulkhead.isolation.forecast;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.ojalgo.ann.ArtificialNeuralNetwork;
import org.ojalgo.ann.ArtificialNeuralNetwork.Activator;
import org.ojalgo.ann.NetworkInvoker;
import org.ojalgo.ann.NetworkTrainer;
import org.ojalgo.array.ArrayR064;

/** One small neural network for all series, trained online. It sees ratios, so that series of any size teach it alike. */
final class DenseForecaster {
    private static final int WINDOW = 8;
    private static final int UNITS = 12;
    private static final double RATE = 0.002;
    private static final double MAX_LOG_RATIO = 2;
    /** Larger errors count as this much. That aims at the median, which a rare burst does not move. */
    private static final double MAX_ERROR = 0.05;

    static {
        // Or it prints a notice about the hardware to standard output.
        System.setProperty("shut.up.ojAlgo", "true");
    }

    private final ArtificialNeuralNetwork network = ArtificialNeuralNetwork.builder(WINDOW)
            .layer(UNITS, Activator.TANH)
            .layer(1, Activator.IDENTITY)
            .get();
    private final NetworkTrainer trainer =
            DenseNetworks.seededTrainer(network, new Random(1)).rate(RATE / MAX_ERROR);
    private final NetworkInvoker invoker = network.newInvoker();

    Forecaster newSeries() {
        return new Series();
    }

    private final class Series implements Forecaster {
        private final List<Double> recent = new ArrayList<>();
        /** Of the last guess, or null if there is nothing to learn from it. */
        private ArrayR064 inputs;

        private double mean;
        private double guess;

        @Override
        public double next(double latest, long now) {
            if (inputs != null) {
                trainer.train(
                        inputs,
                        ArrayR064.wrap(
                                guess + Doubles.constrainToRange(logRatio(latest) - guess, -MAX_ERROR, MAX_ERROR)));
            }
            recent.add(latest);
            if (recent.size() > WINDOW) {
                recent.remove(0);
            }
            mean = Stats.meanOf(recent);
            if (recent.size() < WINDOW || mean == 0) {
                inputs = null;
                return latest;
            }
            inputs = ArrayR064.wrap(recent.stream().mapToDouble(this::logRatio).toArray());
            guess = invoker.invoke(inputs).doubleValue(0);
            return mean * Math.exp(guess);
        }

        @Override
        public void shift(double change) {
            recent.replaceAll(value -> Math.max(0, value + change));
            inputs = null;
        }

        private double logRatio(double value) {
            return Doubles.constrainToRange(Math.log(value / mean), -MAX_LOG_RATIO, MAX_LOG_RATIO);
        }
    }
}
