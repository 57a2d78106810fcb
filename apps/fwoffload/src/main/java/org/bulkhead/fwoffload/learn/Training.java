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
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.fwoffload.table.Settings.Classifier;

/** Makes a model of examples, in which both classes must occur. The same examples give the same model. */
final class Training {
    private static final int FOREST_TREES = 10;
    private static final float FOREST_TERM_SHARE = 0.5f;

    private final Settings settings;
    private final Vocabulary vocabulary;
    private final Balance balance;

    private Training(List<Example> examples, Settings settings) {
        this.settings = settings;
        vocabulary = Vocabulary.of(examples);
        int elephants = (int) examples.stream().filter(this::isElephant).count();
        balance = new Balance(elephants, examples.size() - elephants);
    }

    static Model train(List<Example> examples, Settings settings) {
        Training training = new Training(examples, settings);
        boolean bayes = settings.classifier == Classifier.NAIVE_BAYES;
        return new Model(
                settings.classifier,
                settings.elephantBytes,
                examples.size(),
                training.vocabulary,
                bayes ? List.of() : training.trees(examples),
                bayes ? training.weights(examples) : new double[0]);
    }

    private List<Tree> trees(List<Example> examples) {
        TreeGrower grower = new TreeGrower(balance);
        if (settings.classifier == Classifier.TREE) {
            return List.of(grower.grow(group(examples), 1, 0));
        }
        SplittableRandom random = new SplittableRandom(0);
        List<Tree> trees = new ArrayList<>();
        for (int seed = 0; seed < FOREST_TREES; seed++) {
            // Tribuo's own bagging would draw whole groups, and so leave the commonest out of a third of the trees.
            List<Example> bag = random.ints(examples.size(), 0, examples.size())
                    .mapToObj(examples::get)
                    .collect(Collectors.toList());
            trees.add(grower.grow(group(bag), FOREST_TERM_SHARE, seed));
        }
        return trees;
    }

    /** How much likelier each term is among elephants than among mice. */
    private double[] weights(List<Example> examples) {
        int[] amongElephants = new int[vocabulary.size()];
        int[] amongMice = new int[vocabulary.size()];
        for (Group group : group(examples)) {
            for (int term : group.terms) {
                amongElephants[term] += group.elephants;
                amongMice[term] += group.mice;
            }
        }
        return IntStream.range(0, vocabulary.size())
                .mapToDouble(term -> balance.score(amongElephants[term], amongMice[term]))
                .toArray();
    }

    private Collection<Group> group(List<Example> examples) {
        Map<List<Integer>, Group> groups = new LinkedHashMap<>();
        for (Example example : examples) {
            int[] terms = vocabulary.terms(example.connection, example.firstPacketBytes);
            Group group = groups.computeIfAbsent(Ints.asList(terms), absent -> new Group(terms));
            if (isElephant(example)) {
                group.elephants++;
            } else {
                group.mice++;
            }
        }
        return groups.values();
    }

    private boolean isElephant(Example example) {
        return example.bytes > settings.elephantBytes;
    }
}
