package org.bulkhead.isolation.forecast;

import java.util.Random;
import org.ojalgo.ann.ArtificialNeuralNetwork;
import org.ojalgo.ann.NetworkTrainer;
import org.ojalgo.structure.Structure2D;

/** Starts the training of a neural network in a way that can be repeated. */
public final class DenseNetworks {
    private DenseNetworks() {}

    /** ojAlgo's own first weights cannot be seeded. */
    public static NetworkTrainer seededTrainer(ArtificialNeuralNetwork network, Random random) {
        NetworkTrainer trainer = network.newTrainer();
        Structure2D[] layers = trainer.structure();
        for (int layer = 0; layer < layers.length; layer++) {
            int inputs = layers[layer].getRowDim();
            for (int output = 0; output < layers[layer].getColDim(); output++) {
                trainer.bias(layer, output, 0);
                for (int input = 0; input < inputs; input++) {
                    trainer.weight(layer, input, output, random.nextGaussian() * Math.sqrt(2.0 / inputs));
                }
            }
        }
        return trainer;
    }
}
