package org.bulkhead.fwoffload.learn;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.List;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.api.OffloadSettings.Classifier;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** A trained classifier. It is stored as these fields, so loading one runs no foreign code. */
public final class ElephantModel implements Validated {
    private static final int FORMAT = 1;

    @JsonProperty(required = true)
    int format = FORMAT;

    @JsonProperty(required = true)
    Classifier classifier;

    @JsonProperty(required = true)
    @Bounds(min = 1)
    int elephantBytes;

    @JsonProperty(required = true)
    int examples;

    @JsonProperty(required = true)
    FeatureEncoder vocabulary;
    /** One for a tree, several for a forest, and none for naive Bayes. */
    @Bounds(max = 100)
    List<DecisionTree> trees = List.of();
    /** Naive Bayes's score for each term, or else none. */
    double[] weights = {};

    @Override
    public void validate(UserInput stored) {
        int terms = vocabulary.size();
        if (format != FORMAT) {
            throw stored.field("format").isNot("the format of models that this release reads, " + FORMAT);
        }
        if (!trees.stream().allMatch(tree -> tree.isValid(terms))) {
            throw stored.field("trees").invalid("each node needs a score, or a known term and two branches");
        }
        if (trees.isEmpty()
                && (weights.length != terms || !Arrays.stream(weights).allMatch(Double::isFinite))) {
            throw stored.field("weights")
                    .invalid("a model without trees needs one for each of its " + terms + " terms");
        }
    }

    /** The logarithm of the odds that this begins an elephant, were the two classes equally common. */
    double score(FiveTuple connection, int firstPacketBytes) {
        int[] terms = vocabulary.terms(connection, firstPacketBytes);
        double sum = 0;
        if (trees.isEmpty()) {
            for (int term : terms) {
                sum += weights[term];
            }
            return sum;
        }
        for (DecisionTree tree : trees) {
            sum += tree.score(terms);
        }
        return sum / trees.size();
    }

    boolean matches(OffloadSettings settings) {
        return classifier == settings.classifier && elephantBytes == settings.elephantBytes;
    }

    int leaves() {
        return trees.stream().mapToInt(DecisionTree::leaves).sum();
    }
}
