package org.bulkhead.fwoffload.learn;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.api.OffloadSettings.Classifier;

/** Makes a model of examples, in which both classes must occur. The same examples give the same model. */
final class ModelTrainer {
    private static final int FOREST_TREES = 10;
    private static final float FOREST_TERM_SHARE = 0.5f;

    private final OffloadSettings settings;
    private final FeatureEncoder vocabulary;
    private final ClassWeights weights;

    private ModelTrainer(List<TrainingExample> examples, OffloadSettings settings) {
        this.settings = settings;
        vocabulary = FeatureEncoder.of(examples);
        int elephants = (int) examples.stream().filter(this::isElephant).count();
        weights = new ClassWeights(elephants, examples.size() - elephants);
    }

    static ElephantModel train(List<TrainingExample> examples, OffloadSettings settings) {
        ModelTrainer trainer = new ModelTrainer(examples, settings);
        ElephantModel model = new ElephantModel();
        model.classifier = settings.classifier;
        model.elephantBytes = settings.elephantBytes;
        model.examples = examples.size();
        model.vocabulary = trainer.vocabulary;
        if (settings.classifier == Classifier.NAIVE_BAYES) {
            model.weights = trainer.weights(examples);
        } else {
            model.trees = trainer.trees(examples);
        }
        return model;
    }

    private List<DecisionTree> trees(List<TrainingExample> examples) {
        TreeTrainer trainer = new TreeTrainer(weights);
        if (settings.classifier == Classifier.TREE) {
            return List.of(trainer.grow(group(examples), 1, 0));
        }
        SplittableRandom random = new SplittableRandom(0);
        List<DecisionTree> trees = new ArrayList<>();
        for (int seed = 0; seed < FOREST_TREES; seed++) {
            // Tribuo's own bagging would draw whole groups, and so leave the commonest out of a third of the trees.
            List<TrainingExample> bag = random.ints(examples.size(), 0, examples.size())
                    .mapToObj(examples::get)
                    .collect(Collectors.toList());
            trees.add(trainer.grow(group(bag), FOREST_TERM_SHARE, seed));
        }
        return trees;
    }

    /** How much likelier each term is among elephants than among mice. */
    private double[] weights(List<TrainingExample> examples) {
        int[] amongElephants = new int[vocabulary.size()];
        int[] amongMice = new int[vocabulary.size()];
        for (ExampleGroup group : group(examples)) {
            for (int term : group.terms) {
                amongElephants[term] += group.elephants;
                amongMice[term] += group.mice;
            }
        }
        return IntStream.range(0, vocabulary.size())
                .mapToDouble(term -> weights.score(amongElephants[term], amongMice[term]))
                .toArray();
    }

    private Collection<ExampleGroup> group(List<TrainingExample> examples) {
        Map<List<Integer>, ExampleGroup> groups = new LinkedHashMap<>();
        for (TrainingExample example : examples) {
            int[] terms = vocabulary.terms(example.connection, example.firstPacketBytes);
            ExampleGroup group = groups.computeIfAbsent(Ints.asList(terms), absent -> new ExampleGroup(terms));
            if (isElephant(example)) {
                group.elephants++;
            } else {
                group.mice++;
            }
        }
        return groups.values();
    }

    private boolean isElephant(TrainingExample example) {
        return example.bytes > settings.elephantBytes;
    }
}
